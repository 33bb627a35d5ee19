/** The documents and the newest match, as they are stored. */
export type World = ReturnType<typeof readWorld>;

/** Runs in the GM's page, and so imports nothing. It calls none of the module's code. */
export function readWorld() {
  const scene = game.scenes.active;
  const perPixel = scene.grid.distance / scene.grid.size;

  /** Each value that Undo must restore, by a path such as "token Aldith 3.elevation". */
  const facts: Record<string, unknown> = {};
  // A stamp says which write came last, and a sheet's pictures are long.
  const ignored = /^(_stats|_movementHistory|_regions|delta|img|texture|prototypeToken|applied)$/;
  function note(path: string, value: unknown): void {
    // A tally or a count of wounds that has gone back to 0 is the same as none, and so is a profile with nothing else in it.
    const isCount = path.includes(".tallies.") || path.endsWith(".profile.data.wounds");
    if ((value ?? null) === null || (value === 0 && isCount) || path.endsWith(".profile.version")) return;
    if (typeof value !== "object") return void (facts[path] = value);
    for (const [key, inner] of Object.entries(value)) if (!ignored.test(key)) note(`${path}.${key}`, inner);
  }

  function hitPointsOf({ swv, attributes, health }): number | undefined {
    if (swv?.hp || !health) return (swv?.hp ?? attributes?.hp)?.value;
    // Exalted's health levels count as a hit point each.
    const boxes = Object.values(health.levels).reduce((count, { value }) => count + value, 0);
    return boxes - health.bashing - health.lethal - health.aggravated;
  }

  const tokens = scene.tokens.contents.map((token) => {
    const { uuid, name, actor, _source: source } = token;
    const label = `${name} (${token.id})`;
    note(`token ${label}`, source);
    if (actor) {
      const { system, flags } = actor._source;
      const items = Object.fromEntries(actor.items.map((item) => [item.id, item._source]));
      note(`sheet ${label}`, { system, flags, items, statuses: [...actor.statuses].sort().join() });
    }
    const { x, y } = token.getCenterPoint(source);
    const radius = (source.width * scene.grid.size) / 2;
    const hp = actor ? hitPointsOf(actor.system) : undefined;
    return { uuid, name, label, x, y, radius, elevation: source.elevation, hp };
  });
  /** What each coin is worth. */
  const copper = {
    ...(game.system.id === "dcc" ? { pp: 10_000, ep: 1000 } : { pp: 1000, ep: 50 }),
    gp: 100,
    jade: 100,
    chip: 1,
    sp: 10,
    cp: 1,
  };
  /** In copper, by name. Someone who is not on the scene can bet too. */
  const purses: Record<string, number> = {};
  const unlinked = scene.tokens.filter(({ actor, actorLink }) => actor && !actorLink);
  const holders = [
    ...game.actors,
    ...unlinked.map(({ name, actor }) => ({ name, system: actor.system, flags: actor.flags })),
  ];
  for (const { name, system, flags } of holders) {
    const { pp = 0, ep = 0, gp = 0, sp = 0, cp = 0 } = system.currency ?? {};
    const tallied = flags["sting-wing-vine"]?.profile?.tallies?.purse ?? 0;
    purses[name] =
      (purses[name] ?? 0) + tallied + pp * copper.pp + ep * copper.ep + gp * copper.gp + sp * copper.sp + Number(cp);
  }
  for (const { id, round, turn } of game.combats) note(`tracker ${id}`, { round, turn });

  const { readSteps, state, ...stored } = practiceTable.storedMatches().at(-1);
  for (const { uuid, label } of tokens) note(`mount of ${label}`, state.tracks?.[uuid]?.mount);
  const steps = readSteps().map(({ id, automatic, script }, index, all) => ({
    id,
    number: stored.stepCount - all.length + index + 1,
    automatic,
    answers: index === all.length - 1 ? script?.answers : undefined,
  }));
  const { id, game: gameId, revision, stepCount, question, report, abandoned } = stored;
  const { phase, round } = state.circle ?? state.match ?? state;
  const isOver = abandoned || phase === "over" || (gameId === "vines-quick" && (report?.winner ?? null) !== null);
  const match = { id, game: gameId, revision, stepCount, steps, question, report, abandoned, phase, round, isOver };
  return { tokens, facts, purses, copper, match, perPixel };
}
