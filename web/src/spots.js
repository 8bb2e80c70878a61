// An empty element over each of a game's pointer-only regions. While there are any, page.css keeps
// the browser from taking two fingers for a zoom; and scripts can find them by their labels.

/** @param {HTMLElement} root @param {Region[]} spots */
export function showSpots(root, spots) {
  while (root.children.length > spots.length) root.lastElementChild?.remove();
  for (const [index, { box, label }] of spots.entries()) {
    const node = root.children[index] ?? root.appendChild(document.createElement("div"));
    const style = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    if (node.getAttribute("style") !== style) node.setAttribute("style", style);
    if (node.getAttribute("data-label") !== label) node.setAttribute("data-label", label);
  }
}
