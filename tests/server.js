// Starts the debug build on loopback, with a database of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../target", import.meta.url));
const binary = process.env.QIJU_BINARY ?? join(target, "debug", "qiju");

/** @param {string[]} [extraFlags] */
export async function startServer(extraFlags = []) {
  const folder = mkdtempSync(join(tmpdir(), "qiju-"));
  const launch = async (listen = "127.0.0.1:0", database = "qiju.db") => {
    const flags = ["--listen", listen, "--database", join(folder, database), "--rate-limit", "0"];
    const child = spawn(binary, [...flags, ...extraFlags], { stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = await once(child.stdout, "data");
    return { child, address: String(greeting).split("\n")[0].split("//")[1] };
  };
  let running = await launch();
  const kill = async () => {
    if (running.child.kill("SIGKILL")) await once(running.child, "exit");
  };
  return {
    url: `http://${running.address}`,
    kill,
    revive: async (database) => {
      running = await launch(running.address, database);
    },
    ownersToken: () => String(execFileSync(binary, ["token", "--database", join(folder, "qiju.db")])).trim(),
    stop: async () => {
      await kill();
      rmSync(folder, { recursive: true });
    },
  };
}
