const AT_A_TIME = 20;
const cards = document.querySelectorAll("template");
const section = document.getElementById("positions");
const [heading, list, more] = section.children;
let waiting = [];

function showMore() {
  list.append(...waiting.splice(0, AT_A_TIME).map((index) => cards[index].content.cloneNode(true)));
  more.hidden = !waiting.length;
}

function showLinkedPositions() {
  const links = [...document.querySelectorAll("[data-positions]")];
  const chosen = links.find((link) => link.hash === location.hash);
  const link = chosen ?? links[0];
  waiting = link.dataset.positions.split(" ").filter(Boolean);
  const count = `${waiting.length || "no"} error${waiting.length === 1 ? "" : "s"}`;
  heading.textContent = `${link.textContent}: ${count}${waiting.length > 1 ? ", worst first" : ""}`;
  list.replaceChildren();
  showMore();
  if (chosen) section.scrollIntoView();
}

more.addEventListener("click", (event) => {
  event.stopPropagation(); // The page takes any other button for Copy.
  showMore();
});
addEventListener("hashchange", showLinkedPositions);
addEventListener("click", ({ target }) => target.closest("a")?.getAttribute("href") === location.hash && section.scrollIntoView());
showLinkedPositions();
