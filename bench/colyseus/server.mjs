// Colyseus with no game: each room broadcasts 11 ready-made bytes, 20 times a second.
// Prints its port, then answers each line of input with the number of room-ticks so far.
// Rooms are silent until the first line, since clients busy with listening take minutes to join.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const packet = new Uint8Array(11);
let ticks = 0;
let started = false;

class Broadcast extends Room {
  maxClients = 4;

  onCreate() {
    this.setPatchRate(null);
    this.setSimulationInterval(() => {
      if (!started) return;
      ticks += 1;
      this.broadcastBytes(0, packet, {});
    }, 50);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("broadcast", Broadcast);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);
process.stdin.on("data", () => {
  started = true;
  console.log(ticks);
});
