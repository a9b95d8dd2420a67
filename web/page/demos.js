// The list of demos.

import { make, part } from "./dom.js";
import { linkTo } from "./header.js";
import { onKey } from "./keyboard.js";
import { isAbout } from "./link.js";
import * as session from "./session.js";

/** @type {(demo: string) => import("./link.js").Place} */
const placeOf = (demo) => ({ demo, map: null, parameters: session.place.parameters.filter(isAbout("hz")) });

/** @param {{ name: string, caption: string }[]} demos */
export function connect(demos) {
  const anchors = demos.map(({ name, caption }) => {
    const picture = make("img", { loading: "lazy", alt: "", src: `demos/${name}.png` });
    const anchor = make("a", { href: `?demo=${name}` }, picture, make("strong", {}, name), make("span", {}, caption));
    anchor.onfocus = anchor.onmouseenter = () => session.preview(name);
    session.onChange(() => (anchor.ariaCurrent = String(session.demo?.name === name)));
    return linkTo(anchor, () => placeOf(name));
  });
  part("demo-list").append(...anchors.map((anchor) => make("li", {}, anchor)));
  onKey("Escape", () => session.place.demo && session.go(placeOf("")));
  onKey("Enter", () => session.place.demo === "" && session.demo && session.go(placeOf(session.demo.name)));
}
