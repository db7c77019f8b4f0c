// Every setting in a family's words, in the editor's order. Ranges come from the server's schema.

/**
 * @typedef {{ label: string, help?: string, choices?: Record<string, string>, step?: number }} Words
 * @typedef {{ title: string, common: Record<string, Words>, rare: Record<string, Words> }} Group
 */

/** @type {Group[]} */
export const GROUPS = [
  {
    title: "Dealing",
    common: {
      hand: { label: "Cards each", help: "With three or more players" },
      hand_for_two: { label: "Cards each when two play" },
    },
    rare: {
      max_players: { label: "Most players" },
      two_decks_from: { label: "Two decks from", help: "This many players; 11 is never" },
    },
  },
  {
    title: "Playing and drawing",
    common: {
      match_by: { label: "Match by rank or by", choices: { suit: "Suit", colour: "Colour" } },
      stacking: { label: "Stacks", help: "Play several cards of one rank at once" },
      draw_limit: { label: "Most draws in a turn", help: "0 is no limit" },
      draw_by_choice: { label: "Draw by choice", help: "You may draw even when you could play" },
    },
    rare: {
      pass_early: {
        label: "Pass after one draw",
        help: "When drawing by choice; otherwise you take every draw first",
      },
      reshuffle: { label: "Reshuffle", help: "The pile becomes a new stock when that runs out" },
    },
  },
  {
    title: "Calling “last turn”",
    common: {
      call_at: { label: "Call when down to", help: "This many cards; 0 is no call" },
      call_penalty: { label: "Cards for forgetting" },
    },
    rare: {},
  },
  {
    title: "Scoring",
    common: {
      target: { label: "Score to play to", help: "0 is none", step: 10 },
      rounds: { label: "Number of rounds", help: "0 is no limit" },
      scoring: {
        label: "Cards left in a hand",
        choices: { penalty: "Count against you", "winner-collects": "Go to the winner" },
      },
      eliminate: { label: "Put players out", help: "Reach the score and the rest play on" },
    },
    rare: {
      max_moves: { label: "Longest round", help: "Moves before it is called off", step: 100 },
    },
  },
];

/** @type {Group} */
export const CARD = {
  title: "Card",
  common: {
    points: { label: "Points", help: "When left in a hand" },
    skip: { label: "Skip", help: "The next player misses a turn" },
    next_draws: { label: "Next player draws", help: "Instead of playing" },
    reverse: { label: "Reverse", help: "Play changes direction" },
    wild: { label: "Wild", help: "Goes on anything, and you name the suit" },
    again: { label: "Go again", help: "You take another turn" },
    others_draw: { label: "Everyone else draws" },
  },
  rare: {
    answerable: {
      label: "The draw can be passed on",
      help: "With a matching card that also makes the next player draw",
    },
    stack: { label: "May be stacked", help: "When the game has stacks" },
    finish: {
      label: "As your last card",
      choices: { allowed: "You go out", blocked: "It cannot be played", draws: "You draw one" },
    },
    starter: {
      label: "When turned up at the deal",
      choices: { plain: "It stays", returned: "It is put back", "all-draw": "Everyone draws" },
    },
    not_on: { label: "Cannot be played on" },
  },
};
