// Runs in the page, and lists what a player could not read on a board. See checks.py.
async ({ least, apart, whole }) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = new Set();
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) =>
      each.checkVisibility({ visibilityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.getAttribute("class") ?? element.parentElement.className;

  for (const [selector, [measure, pixels]] of Object.entries(least)) {
    const found = shown(selector);
    if (!found.length) faults.add(`there is no ${selector}`);
    for (const element of found) {
      const size = Number.parseFloat(box(element)[measure] ?? getComputedStyle(element)[measure]);
      if (size < pixels - 0.5) faults.add(`${selector} has a ${measure} of ${Math.round(size)}`);
    }
  }

  // A person can scroll a list, but cannot see what an element's other ancestors cut off.
  for (const element of shown(whole)) {
    let { left, right, top, bottom } = box(element);
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      const { overflowX, overflowY, scrollbarWidth } = getComputedStyle(parent);
      if (overflowX === "visible") continue;
      const outer = box(parent);
      if (overflowX === "auto") ({ left, right } = outer);
      if (overflowY === "auto" && scrollbarWidth !== "none") ({ top, bottom } = outer);
      const cut = [outer.left - left, right - outer.right, outer.top - top, bottom - outer.bottom];
      if (Math.max(...cut) > 2) faults.add(`${name(element)} is cut by ${name(parent)}`);
    }
  }

  for (const [scope, selector] of Object.entries(apart)) {
    for (const group of shown(scope)) {
      const parts = shown(selector).filter((each) => group.contains(each));
      for (const [at, one] of parts.entries()) {
        for (const other of parts.slice(at + 1)) {
          const [a, b] = [box(one), box(other)];
          const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (Math.min(wide, high) > 2) faults.add(`${name(one)} overlaps ${name(other)}`);
        }
      }
    }
  }
  return [...faults];
};
