import type { Page } from "@playwright/test";
import type { Table } from "../support/table";

export type RuleSet = {
  rules: string;
  open: (table: Table) => Promise<Page>;
  character: string;
  /** A button of the GM's that moves the game's time on at one click, which a player's page shows every time. */
  advance: string;
  /** A button on the character's sheet that rolls at one tap. */
  roll: string;
  /** The command that puts foes in the players' sight. */
  foes: (count: number) => object;
};

const SHADOWDARK_RAT = {
  name: "Rat",
  ac: 10,
  hp: 2,
  attacks: "Claw +2 1d6",
  modifiers: [0, 0, 0, 0, 0, 0],
  slots: 0,
  notes: "",
};

const D20_RAT = {
  name: "Rat",
  hp: 2,
  size: "tiny",
  speed: 20,
  scores: [2, 15, 10, 2, 12, 2],
  totals: { ac: 14 },
  skills: {},
  feats: [],
  attacks: [],
  defences: {},
  notes: "",
};

const inSight = (block: object, count: number): object => ({
  improvise: { block, count, arrival: "in_sight", keep: false },
});

export const RULE_SETS: RuleSet[] = [
  {
    rules: "Shadowdark",
    open: (table) => table.open(),
    character: "Hesper",
    advance: "End round",
    roll: "STR",
    foes: (count) => ({ shadowdark: { gm: { fight: inSight(SHADOWDARK_RAT, count) } } }),
  },
  {
    rules: "Shadow d20",
    open: (table) => table.openD20(),
    character: "Marrow",
    // After a minute, the banner stops counting single rounds.
    advance: "Skip 10 min",
    roll: "Fortitude",
    foes: (count) => ({ d20: { gm: inSight(D20_RAT, count) } }),
  },
];
