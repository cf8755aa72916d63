// Calls to the service. Addresses are relative, so the page also works below a proxy's prefix.

import { h } from "./dom.js";
import { forStudents } from "./messages.js";
import { signIn, token } from "./signin.js";

const RECONNECTIONS = 30;

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));

/** Sending the same again would not help. Its `cause` is the status. */
export class Refused extends Error {}

async function send(path, { method, body, headers, signal, keepalive } = {}) {
  const fixed = { "Content-Type": "application/json", "Idempotency-Key": randomId(), ...headers };
  for (let failures = 0; ; ) {
    const sent = token();
    let response;
    try {
      response = await fetch(path, {
        method: method ?? (body ? "POST" : "GET"),
        headers: sent ? { ...fixed, Authorization: `Bearer ${sent}` } : fixed,
        body: body && JSON.stringify(body),
        signal,
        keepalive,
      });
    } catch (error) {
      if (signal?.aborted) throw error;
      if (++failures > 2) throw new Error("The service cannot be reached. Nothing you typed is lost.");
      await pause(failures / 2);
      continue;
    }
    if (response.ok) return response;
    if (response.status === 401) {
      if (sent !== token() || (await signIn(Boolean(sent)))) continue;
      throw new Refused("You need to sign in first.", { cause: 401 });
    }
    const reason = forStudents((await response.json().catch(() => ({}))).error);
    const mayPass = response.status >= 500 || response.status === 429;
    throw new (mayPass ? Error : Refused)(
      reason ?? "The service is not answering properly. Try again in a moment.", { cause: response.status });
  }
}

export const call = async (path, body, options) => (await send(path, { body, ...options })).json();
export const remove = (path) => send(path, { method: "DELETE" });
export const runPath = (id) => `v1/runs/${encodeURIComponent(id)}`;
export const fetchBlob = async (path) => (await send(path)).blob();

export async function download(path) {
  const response = await send(path);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"))[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function dataUrl(file) {
  return new Promise((done, failed) => {
    const reader = new FileReader();
    const header = `data:application/octet-stream;name=${encodeURIComponent(file.name)};base64,`;
    reader.onload = () => done(header + (reader.result.split("base64,")[1] ?? ""));
    reader.onerror = () => failed(new Error(`${file.name} cannot be read. Choose files, not a folder.`));
    reader.readAsDataURL(file);
  });
}

/** Passes on a run's progress, and gives its result. EventSource cannot send a token. */
export async function follow(id, onProgress, signal) {
  for (let seen = "0", failures = 0; ; await pause(1)) {
    try {
      const response = await send(`${runPath(id)}/events`, { headers: { "Last-Event-ID": seen }, signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
        const events = (rest + chunk.value).split("\n\n");
        rest = events.pop();
        for (const event of events) {
          const field = (name) => new RegExp(`^${name}: (.*)`, "m").exec(event)?.[1];
          if (field("event") === "result") return JSON.parse(field("data"));
          if (field("event") !== "progress") continue;
          [seen, failures] = [field("id"), 0];
          onProgress(JSON.parse(field("data")));
        }
      }
    } catch (error) {
      if (signal?.aborted || error instanceof Refused) throw error;
    }
    if (++failures > RECONNECTIONS) throw new Error("The service cannot be reached. Your work is kept.");
  }
}
