for (const slider of document.querySelectorAll(".slider")) {
  for (const image of slider.querySelectorAll("img")) {
    image.src = slider.parentElement.querySelector(`.${image.alt}`).src;
  }
  const input = slider.querySelector("input");
  const update = () => slider.style.setProperty("--split", `${input.value}%`);
  input.addEventListener("input", update);
  update();
}
