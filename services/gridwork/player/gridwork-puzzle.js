/** Import this module to define `<gridwork-puzzle>`. */

import { GridworkPuzzle } from "./element.js";

if (!customElements.get("gridwork-puzzle")) {
  customElements.define("gridwork-puzzle", GridworkPuzzle);
}
