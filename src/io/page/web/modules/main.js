// Draws the page that its data asks for.
import { element } from "page/dom.js";
import { dynamicsPage } from "page/dynamics_page.js";
import { radiancePage } from "page/radiance_page.js";
import { runPage } from "page/run_page.js";
import { sweepPage } from "page/sweep_page.js";
import { viewPage } from "page/view_page.js";

const data = JSON.parse(document.getElementById("data").textContent);
const pages = { dynamics: dynamicsPage, radiance: radiancePage, run: runPage, sweep: sweepPage, view: viewPage };
const page = pages[data.kind](data);
document.body.append(page.header, element("main", {}, page.cards));
await page.start();
document.body.dataset.ready = "true";
