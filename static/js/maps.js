// A map follows the list beside it, which is live, and which is all that a screen reader needs.

const WHOLE = 1e6;
const TILE = 1024;
const SIDES = ["right", "left", "below", "above"];
// Each takes a layout, and more than these cannot all be read anyway.
const MOST_PLACED = 60;
const frame = document.getElementById("map");
const list = document.getElementById("live-markers");
const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
const map = L.map(frame, { crs: L.CRS.Simple, attributionControl: false, zoomControl: false, zoomSnap: 0, zoomAnimation: !still, minZoom: -4 });
L.control.zoom({ zoomInTitle: frame.dataset.zoomIn, zoomOutTitle: frame.dataset.zoomOut }).addTo(map);
const ground = L.layerGroup().addTo(map);
const markers = L.layerGroup().addTo(map);
let overview, corner, listed;

const pinning = () => frame.parentElement.classList.contains("pinning");
const placeOf = ({ x, y }) => [(corner.lat * y) / WHOLE, (corner.lng * x) / WHOLE];
const share = (part, all) => Math.round(WHOLE * Math.min(1, Math.max(0, part / all)));
const spotOf = ({ lat, lng }) => ({ x: share(lng, corner.lng), y: share(lat, corner.lat) });

async function drawGround(data) {
  const picture = Object.assign(new Image(), { src: data.overview });
  await picture.decode();
  const size = data.tiles ? [+data.width, +data.height] : [picture.width, picture.height];
  const levels = Math.max(0, Math.ceil(Math.log2(Math.max(...size) / TILE)));
  corner = map.unproject(size, levels);
  const bounds = L.latLngBounds([0, 0], corner);
  L.imageOverlay(picture.src, bounds, { pane: "tilePane" }).addTo(ground);
  const tiles = { bounds, tileSize: TILE, minZoom: 1, maxNativeZoom: levels, noWrap: true, zIndex: 2 };
  if (data.tiles) L.tileLayer(data.tiles.replace(/-$/, "{z}/{y}/{x}"), tiles).addTo(ground);
  map.setMinZoom(-4).fitBounds(bounds, { animate: false }).setMaxBounds(bounds.pad(0.3));
  map.setMinZoom(map.getZoom() - 0.5).setMaxZoom(Math.max(levels, map.getZoom()) + 1.5);
}

function drawMarker(item, above) {
  const label = Object.assign(document.createElement("span"), { textContent: item.firstElementChild.textContent });
  label.style.setProperty("--above", above);
  const icon = L.divIcon({ className: `marker ${item.dataset.marker}`, html: label, iconSize: [28, 28] });
  const draggable = pinning() && "move" in item.dataset;
  const marker = L.marker(placeOf(item.dataset), { icon, draggable, keyboard: false, zIndexOffset: -above }).addTo(markers);
  marker.on("click", () => item.querySelector(draggable ? "[hx-get]" : "a.grow")?.click());
  marker.on("dragend", () => htmx.ajax("post", item.dataset.move, { values: spotOf(marker.getLatLng()), swap: "none" }));
}

// Each label takes the first side of its pin where it is whole and covers no other.
function placeLabels() {
  const edge = frame.getBoundingClientRect();
  const area = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const boxes = (selector) => [...frame.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const pins = [...frame.querySelectorAll(".marker")].filter((each) => area(each.getBoundingClientRect(), edge)).slice(0, MOST_PLACED);
  const taken = boxes(".marker, .leaflet-control");
  for (const pin of pins) {
    const cost = (side) => {
      pin.dataset.side = side;
      const box = pin.firstElementChild.getBoundingClientRect();
      return Math.round(3 * (area(box, box) - area(box, edge)) + taken.reduce((sum, each) => sum + area(box, each), 0));
    };
    const sides = pin.matches(".ship") ? SIDES.slice(0, 2) : SIDES;
    pin.dataset.side = sides.find((side) => !cost(side)) ?? sides.reduce((best, side) => (cost(side) < cost(best) ? side : best));
    taken.push(pin.firstElementChild.getBoundingClientRect());
  }
}

async function draw() {
  const data = list.firstElementChild.dataset;
  if (data.overview !== overview) {
    [overview, corner] = [data.overview, null];
    ground.clearLayers();
    if (overview) await drawGround(data);
  }
  const items = corner ? [...list.querySelectorAll("[data-marker]")] : [];
  // Any change in the campaign comes here, and must not pull a pin from under a finger.
  const now = JSON.stringify([overview, pinning(), items.map((each) => [{ ...each.dataset }, each.textContent])]);
  if (now === listed) return;
  listed = now;
  markers.clearLayers();
  const ships = items.filter((each) => each.dataset.marker === "ship");
  const together = (item) => ships.filter(({ dataset }) => dataset.x === item.dataset.x && dataset.y === item.dataset.y);
  for (const item of items) drawMarker(item, together(item).indexOf(item) + 1);
  placeLabels();
}

function addPin(place) {
  const address = document.getElementById("pinning")?.dataset.new;
  if (pinning() && address) htmx.ajax("get", `${address}?${new URLSearchParams(spotOf(place))}`, "#dialog-body");
}

map.on("moveend", placeLabels);
map.on("click", ({ latlng }) => addPin(latlng));
frame.addEventListener("keydown", ({ key, target }) => key === "Enter" && target === frame && addPin(map.getCenter()));
list.addEventListener("click", ({ target }) => {
  if (!target.closest("#pinning")) return;
  if (frame.parentElement.classList.toggle("pinning")) frame.focus();
  draw();
});
document.addEventListener("starhold:swapped", draw);
draw();
