/** The daemon's comparison of two documents (server/smallprint/comparison.py). */

/** @import {Passage, Severity, Stance} from "./types.js" */

/**
 * @typedef {"worse" | "better" | "neutral"} Effect
 * @typedef {"before" | "after"} Side
 * @typedef {{start: number, end: number}} Span
 * @typedef {Record<Side, Span | null>} PhrasePair
 * @typedef {{id: string, title: string, stance: Stance, severity: Severity}} ChangedConcern
 * @typedef {{kind: "added" | "removed" | "reworded", effect: Effect, before: Passage | null, after: Passage | null,
 *   before_lead_in: string, after_lead_in: string, gained: ChangedConcern[], lost: ChangedConcern[],
 *   notes: string[], phrases: PhrasePair[]}} Change
 * @typedef {{source: string, language: string | null, text: string}} Version
 * @typedef {{material: boolean, summary: string, is_translation: boolean, changes: Change[],
 *   before: Version, after: Version}} Comparison
 * @typedef {Record<Side, {label: string, lang: string | null, around: (passage: Span) => string[]}>} Sides
 */

export {};
