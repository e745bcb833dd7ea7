// Turns push on for this device, or says why it cannot be.

import { csrf } from "./requests.js";

const panel = document.getElementById("push");
const apple = "standalone" in navigator && navigator.maxTouchPoints > 0;

function show(state) {
  for (const each of panel.querySelectorAll("[data-push]")) each.hidden = !each.dataset.push.split(" ").includes(state);
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  if (apple && !navigator.standalone) return "uninstalled";
  if (!navigator.serviceWorker || !window.PushManager || !window.Notification) return "unsupported";
  return Notification.permission === "denied" ? "denied" : "";
}

function deviceName() {
  const first = (...names) => names.find((each) => navigator.userAgent.includes(each));
  const browser = first("Edg", "Firefox", "Chrome", "Safari")?.replace("Edg", "Edge");
  const system = first("iPhone", "iPad", "Android", "Windows", "Mac", "Linux");
  return [browser, system].filter(Boolean).join(", ") || "?";
}

async function turnOn() {
  // Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return show(obstacle() || "off");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may have lapsed, or be for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: panel.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, key: keys.p256dh, auth: keys.auth, name: deviceName() });
  const reply = await fetch(`${panel.dataset.add}?live`, { method: "POST", body, headers: csrf() });
  if (reply.ok) return location.reload();
  if (![401, 422].includes(reply.status)) return show("failed");
  panel.querySelector("[data-push=refused]").textContent = await reply.text();
  show("refused");
}

async function look() {
  if (obstacle()) return show(obstacle());
  const registration = await navigator.serviceWorker.getRegistration();
  const auth = (await registration?.pushManager.getSubscription())?.toJSON().keys.auth;
  const row = [...panel.querySelectorAll("[data-device]")].find((each) => auth?.startsWith(each.dataset.device));
  row?.querySelector(".badge").removeAttribute("hidden");
  show(row ? "on" : "off");
}

panel.querySelector("button.primary").addEventListener("click", () => turnOn().catch(() => show("failed")));
look().catch(() => show("unsupported"));
