/** Handing the browser a file that a script holds. */

// Safari reads the file only after it has asked where to put it.
const KEPT_MS = 600_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const file = document.createElement("a");
  file.download = name;
  file.href = URL.createObjectURL(content);
  file.click();
  setTimeout(URL.revokeObjectURL, KEPT_MS, file.href);
}
