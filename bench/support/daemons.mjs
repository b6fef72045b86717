// Redis and nginx on this machine alone, for the test and the benchmark of replicas.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * @typedef {import("node:child_process").ChildProcess} Child
 * @typedef {import("node:net").Server} Server
 */

/** @param {Server} server */
export async function listenOnLoopback(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

export async function freePort() {
  const server = createServer();
  const port = await listenOnLoopback(server);
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
const accepts = (port) =>
  new Promise((done) => {
    const socket = connect(port, "127.0.0.1", () => done(socket.destroy())).on("error", () => done(false));
  });

/** It ends with this process at the latest. @type {(port: number, program: string, args: string[]) => Promise<Child>} */
async function startDaemon(port, program, args) {
  // Debian keeps nginx where only root's PATH looks.
  const child = spawn(program, args, { env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: "ignore" });
  process.on("exit", () => child.kill("SIGKILL"));
  child.unref();
  await once(child, "spawn");
  while (!(await accepts(port))) {
    if (child.exitCode !== null) throw new Error(`${program} exited with ${child.exitCode}`);
    await sleep(10);
  }
  return child;
}

/** @type {(folder: string, port: number) => Promise<Child>} */
export const startRedis = (folder, port) =>
  startDaemon(port, "redis-server", [
    "--bind",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--save",
    "",
    "--dir",
    folder,
  ]);

/** Balances as docs/deployment.md says to, and gives its URL. @type {(folder: string, replicas: URL[]) => Promise<URL>} */
export async function startNginx(folder, replicas) {
  const port = await freePort();
  const file = join(folder, "nginx.conf");
  const scratchPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    file,
    `daemon off;
    master_process off;
    pid nginx.pid;
    events { worker_connections 2048; }
    http {
      access_log off;
      ${scratchPaths.join(" ")}
      upstream weir {
        hash $http_authorization consistent;
        ${replicas.map(({ host }) => `server ${host};`).join(" ")}
        keepalive 256;
      }
      server {
        listen 127.0.0.1:${port};
        location / {
          proxy_pass http://weir;
          proxy_http_version 1.1;
          proxy_set_header Connection "";
          proxy_set_header Host $http_host;
          client_max_body_size 256m;
        }
      }
    }`,
  );
  await startDaemon(port, "nginx", ["-p", folder, "-c", file, "-e", "stderr"]);
  return new URL(`http://127.0.0.1:${port}/mcp`);
}
