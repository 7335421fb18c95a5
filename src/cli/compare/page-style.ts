import { html, type Markup } from './markup.js';

export const PAGE_STYLE: Markup = html`
:root { color-scheme: light dark; --page: #f6f3ec; --card: #fff; --text: #1f2737; --quiet: #626c80; --line: #e4e1d8;
  --good: #0d8049; --bad: #c92a2a; }
@media (prefers-color-scheme: dark) {
  :root { --page: #141822; --card: #1e2432; --text: #e9ecf3; --quiet: #9aa4b8; --line: #313a4e;
    --good: #51cf8a; --bad: #ff8787; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1120px; padding: 40px 20px 64px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 4px 0; font-size: clamp(26px, 5vw, 38px); line-height: 1.15; letter-spacing: -.02em; }
h2 { margin: 44px 0 2px; font-size: 20px; }
h3 { margin: 0 0 8px; font-size: 15px; }
p { margin: 0 0 14px; color: var(--quiet); }
p::first-letter { text-transform: uppercase; }
.eyebrow { margin: 0; font-size: 13px; font-weight: 600; }
.cards { display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr)); }
.cards.fill { grid-template-columns: repeat(auto-fit, minmax(min(100%, 240px), 1fr)); }
.card { padding: 16px 18px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
.card p { margin: 0; font-size: 13px; }
.card p::first-letter { text-transform: none; }
.won { border-color: var(--good); box-shadow: 0 0 0 1px var(--good); }
.big { font-size: 34px; font-weight: 650; line-height: 1.2; letter-spacing: -.02em; }
.big small { font-size: 14px; font-weight: 400; letter-spacing: 0; color: var(--quiet); }
.failures { margin-top: 14px; border-color: var(--bad); }
.failures h3 { color: var(--bad); }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 7px; border-radius: 50%; }
.ramp { white-space: nowrap; }
.ramp i { display: inline-block; width: 16px; height: 10px; }
svg { display: block; width: 100%; overflow: visible; }
.map { max-height: 520px; overflow: hidden; }
.rule { stroke: var(--line); }
.tick { fill: var(--quiet); font-size: 13px; text-anchor: middle; }
.label { fill: var(--quiet); font-size: 14px; paint-order: stroke; stroke: var(--card); stroke-width: 4; }
.value { fill: var(--text); font-weight: 650; }
.dots { stroke-width: 5.5; stroke-linecap: round; opacity: .7; }
.interval { fill: none; stroke: var(--text); stroke-width: 1.6; }
.mean { fill: var(--text); stroke: var(--card); stroke-width: 1.5; }
.scroll { padding: 6px 18px; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: 5px 10px; text-align: right; white-space: nowrap; }
th, td:first-of-type { text-align: left; }
thead th { color: var(--quiet); font-size: 13px; font-weight: 500; }
thead th:nth-child(n + 3) { text-align: right; }
tbody { border-top: 1px solid var(--line); }
tbody th { vertical-align: top; }
.quiet { color: var(--quiet); }
.clear { font-weight: 650; }
`;
