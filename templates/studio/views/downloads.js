// The files that a GM takes away.

import { h } from "../ui.js";

export function downloadProject() {}

export const downloads = () => h("section.downloads");
