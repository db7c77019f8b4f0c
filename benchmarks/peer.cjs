// Crazy Eights for four on boardgame.io 0.50.2.  node peer.cjs TABLES WARM_SECONDS SECONDS [delta]
// The server is a child process, so that its processor time and memory are its own.
const [tables, warm, seconds] = process.argv.slice(2, 5).map(Number);
const PAUSE = 500,
  DECK = [..."CDHS"].flatMap((s) => [..."A23456789TJQK"].map((r) => r + s));
const fits = (G, card) => card[0] === "8" || card[0] === G.pile.at(-1)[0] || card[1] === G.suit;

function serve() {
  const { Server } = require("boardgame.io/server"),
    { INVALID_MOVE } = require("boardgame.io/core");
  const deal = (G, random) => {
    const stock = random.Shuffle(DECK),
      hands = [0, 1, 2, 3].map(() => stock.splice(0, 5)),
      top = stock.pop();
    return Object.assign(G, { stock, hands, pile: [top], suit: top[1] });
  };
  const points = (card) => (card[0] === "8" ? 50 : card[0] === "A" ? 1 : +card[0] || 10);
  const play = ({ G, playerID, events, random }, card, suit) => {
    const hand = G.hands[playerID];
    if (!hand.includes(card) || !fits(G, card) || ![..."CDHS"].includes(suit)) return INVALID_MOVE;
    hand.splice(hand.indexOf(card), 1);
    G.pile.push(card);
    G.suit = card[0] === "8" ? suit : card[1];
    if (!hand.length) {
      G.hands.forEach((cards, seat) => cards.forEach((each) => (G.scores[seat] += points(each))));
      deal(G, random);
    }
    events.endTurn();
  };
  const draw = ({ G, playerID, events, random }) => {
    if (G.hands[playerID].some((card) => fits(G, card))) return INVALID_MOVE;
    if (!G.stock.length) G.stock = random.Shuffle(G.pile.splice(0, G.pile.length - 1));
    if (G.stock.length) G.hands[playerID].push(G.stock.pop());
    else events.endTurn();
  };
  const game = {
    name: "eights",
    disableUndo: true,
    deltaState: process.argv[5] === "delta",
    setup: ({ random }) => deal({ scores: [0, 0, 0, 0] }, random),
    moves: { play: { move: play, client: false }, draw: { move: draw, client: false } },
    playerView: ({ G, playerID }) => ({
      hand: G.hands[playerID] ?? [],
      counts: G.hands.map((hand) => hand.length),
      stock: G.stock.length,
      pile: G.pile.slice(-5),
      suit: G.suit,
      scores: G.scores,
    }),
  };
  Server({ games: [game], origins: [] })
    .run({ port: { port: 0, host: "127.0.0.1" } })
    .then(({ appServer }) => process.send(appServer.address().port));
  process.on("message", () =>
    process.send({ ...process.cpuUsage(), rss: process.memoryUsage.rss() }),
  );
  process.on("disconnect", () => process.exit());
}

async function drive() {
  const { io } = require("socket.io-client"),
    { applyPatch } = require("rfc6902");
  const env = { PATH: process.env.PATH, NODE_ENV: "production" }; // No FLATFILE_DIR: the store is in memory.
  const server = require("child_process").fork(__filename, process.argv.slice(2), { env });
  const reply = () => new Promise((done) => server.once("message", done));
  const usage = () => (server.send("usage"), reply());
  const base = `http://127.0.0.1:${await reply()}`,
    idle = await usage();
  const post = async (path, body) =>
    (
      await fetch(`${base}/games/eights/${path}`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      })
    ).json();
  async function sitDown() {
    const { matchID } = await post("create", { numPlayers: 4 }),
      seats = [];
    let missing = 0,
      arrived;
    const arrival = (count) => new Promise((done) => ((missing = count), (arrived = done)));
    const heard = () => --missing || arrived();
    for (const id of "0123") {
      const { playerCredentials: credentials } = await post(`${matchID}/join`, {
        playerID: id,
        playerName: matchID + id,
      });
      const seat = {
        id,
        credentials,
        socket: io(`${base}/eights`, { transports: ["websocket"], forceNew: true }),
      };
      seat.socket.on("sync", (_, { state }) => ((seat.state = state), heard()));
      seat.socket.on("update", (_, state) => ((seat.state = state), heard()));
      seat.socket.on("patch", (_, __, ___, patch) => (applyPatch(seat.state, patch), heard()));
      seat.socket.emit("sync", matchID, id, credentials, 4);
      await arrival(1);
      seats.push(seat);
    }
    return () => {
      // One legal move. It has arrived when all four have it.
      const {
        id,
        credentials,
        socket,
        state: { G, _stateID },
      } = seats[seats[0].state.ctx.currentPlayer];
      if (G.hands || Array.isArray(G.stock)) throw new Error("Hidden cards reached a client.");
      const card = G.hand.find((each) => fits(G, each));
      const payload = {
        type: card ? "play" : "draw",
        args: card ? [card, "H"] : [],
        playerID: id,
        credentials,
      };
      socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, matchID, id);
      return arrival(4);
    };
  }
  const all = [];
  while (all.length < tables) all.push(await sitDown());
  async function run(length) {
    const times = [],
      until = performance.now() + 1000 * length;
    await Promise.all(
      all.map(async (move) => {
        for (
          let due = performance.now() + PAUSE * Math.random();
          Math.max(due, performance.now()) < until;
          due += PAUSE
        ) {
          await new Promise((done) => setTimeout(done, due - performance.now()));
          const began = performance.now();
          await move();
          times.push(performance.now() - began);
        }
      }),
    );
    return times.sort((a, b) => a - b);
  }
  await run(warm);
  const before = await usage(),
    times = await run(seconds),
    after = await usage(),
    moves = times.length;
  const cpu = (after.user + after.system - before.user - before.system) / 1000 / moves;
  console.log(
    JSON.stringify([
      moves,
      cpu,
      idle.rss / 2 ** 20,
      after.rss / 2 ** 20,
      times[moves >> 1],
      times[Math.floor(moves * 0.99)],
    ]),
  );
  process.exit();
}

process.send ? serve() : drive();
