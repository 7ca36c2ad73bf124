import { html } from "/player/dom.js";
import { attempt, connection, part } from "./parts.js";

/** @param {HTMLElement} section */
export async function setUpWords(section) {
  const [status, list] = [part(section, "p", "[role=status]"), part(section, "ul")];

  /** @param {boolean} anagrams */
  async function search(anagrams) {
    const text = part(section, "input").value;
    const scope = { language: part(section, "select").value };
    list.replaceChildren();
    status.textContent = "Searching…";
    const found = anagrams
      ? connection.call("DictionaryService/FindAnagrams", { letters: text, scope })
      : connection.call("DictionaryService/MatchWords", { pattern: text, scope });
    /** @type {import("#schema/dictionary").WordPageJson} */
    const { words = [], nextPageToken } = await found.finally(() => status.replaceChildren());
    status.textContent = nextPageToken ? `The best ${words.length}:` : `${words.length} found.`;
    list.replaceChildren(...words.map(({ text, source }) => html("li", { title: source }, text)));
  }

  part(section, "form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => search(event.submitter?.getAttribute("value") === "anagram"));
  });
}
