// The modules are kept in the page as text. This lets them import one another as "page/NAME.js", and starts them.
const imports = {};
for (const module of document.querySelectorAll("script[data-module]")) {
  const text = new Blob([module.textContent], { type: "text/javascript" });
  imports[`page/${module.dataset.module}`] = URL.createObjectURL(text);
}
document.head.append(
  Object.assign(document.createElement("script"), { type: "importmap", textContent: JSON.stringify({ imports }) }),
);
import("page/main.js");
