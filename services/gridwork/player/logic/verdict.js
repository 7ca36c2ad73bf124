/** The line under the board that says how an action went. */

import { html } from "../dom.js";

export class Verdict {
  root = html("p", { class: "verdict", role: "status" });

  /** @param {string} text */
  show(text, isBad = false) {
    this.root.textContent = text;
    this.root.classList.toggle("bad", isBad);
  }

  /** Runs an action, and shows its failure here. @param {() => Promise<void>} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.show(error instanceof Error ? error.message : String(error), true);
    }
  }

  /** @type {(label: string, action: () => Promise<void>) => HTMLElement} */
  button(label, action) {
    return html("button", { type: "button", onclick: () => this.attempt(action) }, label);
  }
}
