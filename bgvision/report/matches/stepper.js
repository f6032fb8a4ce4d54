const steppers = [...document.querySelectorAll(".stepper")];
const panels = new Map();

function show(stepper, index) {
  if (!panels.has(stepper)) panels.set(stepper, JSON.parse(stepper.querySelector("script").textContent));
  stepper.querySelector("select").selectedIndex = index;
  stepper.querySelector(".panel").innerHTML = panels.get(stepper)[index];
}

function step(stepper, direction, toAnError) {
  const { options, selectedIndex } = stepper.querySelector("select");
  let index = selectedIndex + direction;
  while (toAnError && options[index] && !options[index].className) index += direction;
  if (options[index]) show(stepper, index);
}

function distanceFromView(stepper) {
  const { top, bottom } = stepper.getBoundingClientRect();
  return Math.max(0, top - innerHeight / 2, innerHeight / 2 - bottom);
}

function showLinkedTurn() {
  const option = document.querySelector(`.stepper option[value="${CSS.escape(location.hash.slice(1))}"]`);
  if (!option) return;
  show(option.closest(".stepper"), option.index);
  option.closest(".stepper").scrollIntoView();
}

// A season's page has many matches, so each is first drawn as it comes into view.
const arrivals = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting && !panels.has(target)) show(target, 0);
}, { rootMargin: "100% 0px" });

for (const stepper of steppers) {
  arrivals.observe(stepper);
  stepper.querySelector("select").addEventListener("change", ({ target }) => show(stepper, target.selectedIndex));
  for (const button of stepper.querySelectorAll("nav button"))
    button.addEventListener("click", (event) => {
      event.stopPropagation(); // The page takes any other button for Copy.
      step(stepper, Number(button.dataset.step), "errors" in button.dataset);
    });
}

addEventListener("keydown", (event) => {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || !steppers.length || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  const nearest = steppers.reduce((a, b) => (distanceFromView(b) < distanceFromView(a) ? b : a));
  step(nearest, direction, event.shiftKey);
  if (distanceFromView(nearest)) nearest.scrollIntoView();
});
addEventListener("hashchange", showLinkedTurn);
addEventListener("click", ({ target }) => target.hash === location.hash && showLinkedTurn());
showLinkedTurn();
