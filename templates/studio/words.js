// The studio speaks the reader's language, whatever the project's is. `make studio` writes words/.

import LANGUAGES from "./words/languages.js";

const wanted = navigator.languages.map((each) => each.split("-")[0]);
export const language = wanted.find((code) => LANGUAGES.includes(code)) ?? "en";
await import(`./words/${language}.js`);
export const { say, sayCount, inLanguage } = self.critpressWords;
