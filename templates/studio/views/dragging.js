// Drags items between lists, with a mouse, or with a finger on the item's grip.

const SLOP = 5; // pixels, before a press is a drag
const EDGE = 70; // pixels from the top or the foot, where the view scrolls

/** Items are `li`, in elements that have `data-zone`. `ondrop(item, zone, before)` hears where one is let go. */
export function dragging(area, ondrop) {
  area.addEventListener("pointerdown", (down) => {
    const item = down.target.closest("[data-drags]")?.closest("li");
    if (!item || down.button || (down.pointerType === "touch" && !down.target.closest(".grip"))) return;
    const ending = new AbortController();
    const [listening, box, scroller] = [{ signal: ending.signal }, item.getBoundingClientRect(), area.closest("main")];
    let ghost, zone, before, at;

    function mark(isOn) {
      zone?.classList.toggle("target", isOn);
      (before ?? zone?.querySelector("ul"))?.classList.toggle("drop-here", isOn);
    }

    function aim() {
      const { top, bottom } = scroller.getBoundingClientRect();
      scroller.scrollTop += (Math.max(0, at.y - bottom + EDGE) - Math.max(0, top + EDGE - at.y)) / 5;
      ghost.style.translate = `${box.x + at.x - down.x}px ${box.y + at.y - down.y}px`;
      mark(false);
      zone = document.elementFromPoint(at.x, at.y)?.closest("[data-zone]");
      const isAfterPointer = (each) => {
        const { y, height, right, width } = each.getBoundingClientRect();
        const isInLine = width < each.parentElement.clientWidth / 1.5;
        return isInLine ? at.y < y || (at.y < y + height && at.x < right - width / 2) : at.y < y + height / 2;
      };
      before = [...(zone?.querySelectorAll("li:not([hidden])") ?? [])].find((li) => li !== item && isAfterPointer(li));
      mark(true);
    }

    function eachFrame() {
      if (ending.signal.aborted) return;
      aim();
      requestAnimationFrame(eachFrame);
    }

    function moved(event) {
      at = event;
      if (ghost || Math.hypot(at.x - down.x, at.y - down.y) < SLOP) return;
      ghost = area.appendChild(item.querySelector("[data-drags]").cloneNode(true));
      Object.assign(ghost, { inert: true }).classList.add("ghost");
      ghost.style.width = `${box.width}px`;
      item.classList.add("lifted");
      area.setPointerCapture(down.pointerId); // which also keeps the click from the item
      eachFrame();
    }

    function end(isDropped) {
      ending.abort();
      if (!ghost) return;
      aim();
      mark(false);
      ghost.remove();
      item.classList.remove("lifted");
      if (isDropped && zone) ondrop(item, zone, before);
    }
    addEventListener("pointermove", moved, listening);
    addEventListener("pointerup", () => end(true), listening);
    addEventListener("pointercancel", () => end(false), listening);
    addEventListener("keydown", ({ key }) => key === "Escape" && end(false), listening);
  });
}
