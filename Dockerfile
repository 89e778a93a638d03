FROM python:3.14-slim AS build
RUN python -m venv /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH
WORKDIR /source
# The libraries first, so that a change of code does not fetch them again.
# The second lock file pins the two that only a cluster needs.
COPY requirements.lock requirements-dev.lock ./
RUN pip install --requirement requirements.lock --constraint requirements-dev.lock "psycopg[binary]" redis
COPY . .
RUN pip install --no-deps .

FROM python:3.14-slim
RUN useradd --uid 10001 tablee && install --directory --owner tablee --mode 700 /data
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH TABLEE_DATA_DIR=/data PORT=8000
# There is no VOLUME line, since an unnamed volume is also left behind when the container is
# replaced. Instead, the server refuses to keep a database in the container's own filesystem.
ENV TABLEE_REQUIRE_VOLUME=on
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os; from urllib.request import ProxyHandler, build_opener; build_opener(ProxyHandler({})).open('http://127.0.0.1:%s/healthz' % os.environ['PORT'], timeout=4)"]
CMD ["tablee", "serve", "--host", "0.0.0.0"]
