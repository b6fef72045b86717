// Two replicas of weir serve on one Redis, behind nginx, all on this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { dirname } from "node:path";
import { freePort } from "./http-servers.mjs";
import { serve } from "./serve.mjs";
import { scratch, scratchFile, until } from "./weir.mjs";

const accepts = (port) =>
  new Promise((done) => {
    const socket = connect(port, "127.0.0.1", () => done(socket.destroy())).on("error", () => done(false));
  });

async function daemon(t, port, command, args) {
  // Debian keeps nginx where only root's PATH looks.
  const child = spawn(command, args, { env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: "ignore" });
  t.after(() => child.kill("SIGKILL"));
  await once(child, "spawn");
  await until(() => accepts(port), `${command} listens`);
  return child;
}

export const redis = (t, port) =>
  daemon(t, port, "redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", scratch()]);

/** As docs/deployment.md has it. */
const nginxConfiguration = (port, replicas) => `
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 2048; }
http {
  access_log off;
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
  upstream weir {
    hash $http_authorization consistent;
    ${replicas.map(({ url }) => `server ${url.host};`).join(" ")}
    keepalive 256;
  }
  server {
    listen 127.0.0.1:${port} backlog=1024;
    location / {
      proxy_pass http://weir;
      proxy_http_version 1.1;
      proxy_set_header Connection "";
      proxy_set_header Host $http_host;
      proxy_read_timeout 1h;
      client_max_body_size 256m;
    }
  }
}`;

/** `args` are for `weir serve`. */
export async function cluster(t, args) {
  const redisPort = await freePort();
  await redis(t, redisPort);
  const replica = () => serve(t, ["--store", `redis://127.0.0.1:${redisPort}`, ...args]);
  const replicas = [await replica(), await replica()];
  const port = await freePort();
  const file = scratchFile("nginx.conf", nginxConfiguration(port, replicas));
  await daemon(t, port, "nginx", ["-p", dirname(file), "-c", file, "-e", "stderr"]);
  return { url: new URL(`http://127.0.0.1:${port}/mcp`), replicas };
}
