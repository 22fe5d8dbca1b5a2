// Stands between a browser and the server, and spoils the network on demand.

import { once } from "node:events";
import { connect, createServer } from "node:net";

const PROXY_ERROR = "<html><body><h1>500 Internal Server Error</h1></body></html>";

const answerAsProxy = (client, status, page) =>
  client.end(
    `HTTP/1.1 ${status}\r\nContent-Type: text/html\r\nContent-Length: ${page.length}\r\nConnection: close\r\n\r\n${page}`,
  );

export async function startRelay(target) {
  const { hostname, port } = new URL(target);
  const links = new Set();
  const faults = {
    isStalled: false,
    isFailing: false,
    delay: 0,
    refusesSockets: false,
    losesAnswerTo: null,
    holds: null,
  };
  const held = [];
  /** The first line of each request that was passed on. */
  const requests = [];

  const relay = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: hostname, port, noDelay: true });
    const link = { client, upstream, isDead: false, isDeaf: false };
    links.add(link);
    let queue = Promise.resolve();
    /** Keeps the order of the bytes, whatever their delays. */
    const inTurn = (step, gate) => {
      const due = faults.delay && new Promise((resolve) => setTimeout(resolve, faults.delay));
      queue = Promise.all([queue, due, gate]).then(step);
    };

    client.on("data", (bytes) => {
      const request = /^[A-Z]+ \/\S*(?= HTTP\/1\.1\r\n)/.exec(bytes.toString("latin1"))?.[0];
      link.isDead ||= faults.isStalled;
      if (link.isDead) return;
      if (request && faults.isFailing) return answerAsProxy(client, "500 Internal Server Error", PROXY_ERROR);
      if (request?.includes("/v1/socket") && faults.refusesSockets)
        return answerAsProxy(client, "400 Bad Request", "");
      if (request) requests.push(request);
      link.isSocket ||= request?.includes("/v1/socket");
      if (request && faults.losesAnswerTo?.test(request)) {
        faults.losesAnswerTo = null;
        link.isDeaf = true;
      }
      const gate = request && faults.holds?.test(request) && new Promise((resolve) => held.push(resolve));
      inTurn(() => upstream.write(bytes), gate);
    });
    upstream.on("data", (bytes) => {
      link.isDead ||= faults.isStalled;
      if (!link.isDead && !link.isDeaf) inTurn(() => client.write(bytes));
    });
    upstream.on("close", () => link.isDead || link.isDeaf || inTurn(() => client.end()));
    client.on("close", () => {
      upstream.destroy();
      links.delete(link);
    });
    for (const socket of [client, upstream]) socket.on("error", () => {});
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  const cut = () => {
    for (const { client } of links) client.destroy();
  };
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    requests,
    openSockets: () => [...links].filter(({ isSocket }) => isSocket).length,
    /** Swallows every byte, without a reset. A connection that has lost any stays dead. */
    stall: () => Object.assign(faults, { isStalled: true }),
    /** Ends every connection, and answers each request with a proxy's HTML page. */
    fail() {
      faults.isFailing = true;
      cut();
    },
    /** In each direction. */
    delay: (milliseconds) => Object.assign(faults, { delay: milliseconds }),
    refuseSockets: () => Object.assign(faults, { refusesSockets: true }),
    /** The next request that matches reaches the server, and its answer is lost. */
    loseAnswerTo: (pattern) => Object.assign(faults, { losesAnswerTo: pattern }),
    /** Requests that match wait until the network heals. */
    hold: (pattern) => Object.assign(faults, { holds: pattern }),
    heal() {
      Object.assign(faults, { isStalled: false, isFailing: false, delay: 0, holds: null });
      for (const release of held.splice(0)) release();
    },
    stop() {
      relay.close();
      cut();
    },
  };
}
