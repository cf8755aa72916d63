// The token that a service with several users asks for.

import { fill, h } from "./dom.js";

const TOKEN = "quorum.token";
const [signInButton, signOutButton] = ["sign-in", "sign-out"].map((id) => document.getElementById(id));
let asking = null;

export const token = () => sessionStorage.getItem(TOKEN);

/** Gives whether a token was typed. Every caller that is waiting shares one dialog. */
export function signIn(wasWrong) {
  asking ??= new Promise((done) => {
    const input = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
    const dialog = h("dialog", { "aria-label": "Sign in", onclose: () => end(false) });

    function end(wasTyped) {
      if (!dialog.isConnected) return;
      dialog.close();
      dialog.remove();
      [signInButton.hidden, signOutButton.hidden] = [wasTyped, !wasTyped];
      asking = null;
      done(wasTyped);
    }

    function onsubmit(event) {
      event.preventDefault();
      sessionStorage.setItem(TOKEN, input.value.trim());
      end(true);
    }

    fill(dialog, h("form.card", { onsubmit },
      h("h1", "Sign in"),
      wasWrong && h("p.notice.bad", { role: "alert" }, "That token was not accepted."),
      h("label.field", h("span", "Token"), input, h("small", "Whoever runs this service gives you one.")),
      h(".row", h("button.primary", "Sign in"), h("button.quiet", { type: "button", onclick: () => end(false) }, "Not now"))));
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}

/** `redraw` is called after signing in from the header. */
export function setUpSigning(redraw) {
  signOutButton.hidden = !token();
  signOutButton.addEventListener("click", () => (sessionStorage.clear(), location.reload()));
  signInButton.addEventListener("click", async () => (await signIn(false)) && redraw());
}
