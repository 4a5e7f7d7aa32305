// One event stream for any number of pages. A browser opens only six connections to a host, so
// this file runs as a SharedWorker for all of its tabs. Without one, each page runs its own copy.

export const workerAddress = import.meta.url;

const RETRY_DELAYS = [250, 500, 1000, 2000, 3000];
// The server sends a heartbeat every 15 seconds.
const LONGEST_SILENCE = 35000;
const topicOf = new Map();
let source = null;
let timer = null;
let failures = 0;

// A page sends the topic that it watches, or null as it leaves.
export function serve(port) {
  port.onmessage = ({ data: topic }) => {
    if (topic) topicOf.set(port, topic);
    else topicOf.delete(port);
    // A new stream has today's cookies, and begins with each topic's revision.
    reopenAfter(0);
  };
}

function reopenAfter(delay) {
  source?.close();
  clearTimeout(timer);
  if (topicOf.size) timer = setTimeout(open, delay);
}

function open() {
  const topics = [...new Set(topicOf.values())];
  source = new EventSource(`/events?${new URLSearchParams(topics.map((t) => ["watch", t]))}`);
  source.onopen = () => {
    failures = 0;
    tellAll({ type: "connected" });
  };
  source.onmessage = ({ data }) => {
    const { topic, revision } = JSON.parse(data);
    for (const [port, watched] of topicOf) {
      if (watched === topic) port.postMessage({ type: "changed", revision });
    }
    expectMore();
  };
  source.addEventListener("heartbeat", expectMore);
  // EventSource's own retries stop for good at a proxy's error page.
  source.onerror = lose;
  expectMore();
}

function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(lose, LONGEST_SILENCE);
}

function lose() {
  tellAll({ type: "lost" });
  const delay = RETRY_DELAYS[Math.min(failures++, RETRY_DELAYS.length - 1)];
  // After a restart, a whole server's pages shouldn't come back in the same instant.
  reopenAfter(delay * (0.5 + Math.random()));
}

function tellAll(message) {
  for (const port of topicOf.keys()) port.postMessage(message);
}

if ("onconnect" in globalThis) globalThis.onconnect = ({ ports }) => serve(ports[0]);
