// An example to start from, or to add to the project.
import { busy, complain, h } from "../ui.js";

export const exampleTile = (take) => ({ name, title, description }) => {
  const picture = h("img", { src: `pictures/example-${name}.webp`, alt: "", loading: "lazy" });
  const words = h("span", {}, h("b", {}, title), h("span.hint", {}, description));
  const onclick = () => busy(element, take(name)).catch(complain);
  const element = h("button", { onclick, "data-example": name }, picture, words);
  return h("li", {}, element);
};
