/** Asks the browser never to clear the games. Until it agrees, pages show their reminder. */

import { store, stored } from "../core/stored.js";

const ASKED = "asked to keep";

export async function askToKeepGames() {
  if (!document.querySelector("#live, .reminder") || (await navigator.storage.persisted())) return;
  const page = document.documentElement.classList;
  page.add("unkept");
  // Firefox puts the question to the person. Others change their mind once the app is installed.
  const today = new Date().toDateString();
  if (stored(ASKED) === today || !store(ASKED, today)) return;
  page.toggle("unkept", !(await navigator.storage.persist()));
}
