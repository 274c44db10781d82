// The entry point of the page that replays traces.

import { query } from "search-trace/dom.js";
import { Player } from "search-trace/player.js";

new Player().load(JSON.parse(query("#data").textContent), document.title, 1);
