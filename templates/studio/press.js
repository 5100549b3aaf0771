// The open project's printed pieces, drawn by this browser.

import { createPress } from "./press/client.js";
import { call } from "./python.js";

export const { pieces, showCard, showFaces, showPanels, showSheets, placesOfSheets, print } = createPress((name, given) =>
  call(name.includes(".") ? name : `printing.${name}`, given)
);
