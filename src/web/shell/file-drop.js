// Files that are dropped anywhere on the page go to the import screen, unless the database takes them.

import { observable } from "../state/observable.js";
import { navigate, route } from "../state/router.js";
import { useWindowEvent } from "../ui/hooks.js";

export const droppedFiles = observable(/** @type {File[] | null} */ (null));

export function useFileDrop() {
  useWindowEvent(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    droppedFiles.set([...event.dataTransfer.files]);
    const { screen, query } = route.value;
    if (screen !== "database" || query.has("key")) navigate("#/import");
  });
}
