// A connection to a room server.

/** @param {string} url @param {LinkListener} listener @returns {Link} */
export function connect(url, listener) {
  const socket = new WebSocket(url);
  /** What was sent before it opened. @type {string[] | undefined} */
  let waiting = [];
  socket.onopen = () => {
    waiting?.forEach((message) => socket.send(message));
    waiting = undefined;
    listener.opened("");
  };
  socket.onmessage = ({ data }) => typeof data === "string" && listener.message(data);
  socket.onclose = ({ reason }) =>
    listener.ended(reason || (waiting ? "the server can't be reached" : "the connection was lost"));
  return {
    send: (message) => (waiting ? waiting.push(message) : socket.send(message)),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
