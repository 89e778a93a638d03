// Runs in the page, and lists what a finger could not reach. See checks.py.
async (target) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = [];
  const root = document.documentElement;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const describe = (element) =>
    `${element.localName}.${element.className} "${element.ariaLabel ?? element.textContent.slice(0, 40)}"`;
  const scrolls = (element, axis) => /auto|scroll/.test(getComputedStyle(element)[axis]);

  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  for (const part of scope.querySelectorAll("main, .dialog-body, .sheet-body, .scroller")) {
    if (scrolls(part, "overflowX") && part.scrollWidth > part.clientWidth) {
      faults.push(`${describe(part)} scrolls sideways`);
    }
  }
  const status = scope.querySelector(".bar .status");
  if (status && status.scrollHeight > status.clientHeight + 2) {
    faults.push(`the status line is cut: ${status.textContent}`);
  }

  for (const control of scope.querySelectorAll("button, a[href], input, select, summary")) {
    const shown = control.checkVisibility({ visibilityProperty: true });
    if (!shown || control.closest("[inert], .sr-only") || control.matches(":disabled")) continue;
    // A label takes taps for its input. A person can scroll a page or a list, but not a clip.
    const area = control.closest("label") ?? control;
    area.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    for (let parent = area.parentElement; parent !== root; parent = parent.parentElement) {
      if (!scrolls(parent, "overflowY")) parent.scrollTop = 0;
      if (!scrolls(parent, "overflowX")) parent.scrollLeft = 0;
    }
    const { left, top, right, bottom, width, height } = area.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      faults.push(`${describe(control)} is off screen`);
    } else if (!area.contains(document.elementFromPoint(left + width / 2, top + height / 2))) {
      faults.push(`${describe(control)} is covered`);
    }
    const inText = getComputedStyle(area).display === "inline";
    // A stack in a crowded row is a finger high, but only as wide as a card of that height.
    const across = control.matches(".ar-stack") ? width * 1.4 : width;
    if (!inText && Math.min(across, height) < target - 0.5) {
      faults.push(`${describe(control)} is only ${Math.round(width)} by ${Math.round(height)}`);
    }
  }
  for (const element of [root, ...scope.querySelectorAll("*")]) element.scrollTop = 0;
  return faults;
};
