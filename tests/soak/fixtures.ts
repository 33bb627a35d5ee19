/** Runs in the GM's page. Readies the three scenes for a long session, and returns what the clients need to know. */
export async function prepareWorld({ generated }) {
  await game.settings.set("sting-wing-vine", "realCoins", true);
  const [desert, sky, arena] = ["Desert camp", "Over the ford", "The Vines arena"].map((name) =>
    game.scenes.getName(name),
  );
  const party = desert.tokens.filter(({ actorLink }) => actorLink);
  // Below the maximum, so that Undo has room to give back a wound that an import has already healed.
  const sturdy = { value: 400, max: 600 };
  for (const { actor } of party) {
    const currency = { gp: 5000, sp: 3, cp: 7 };
    await actor.update({ system: { currency, attributes: { hp: sturdy } } });
  }
  for (const { actor } of sky.tokens.filter(({ actorLink }) => actorLink)) {
    await actor.update({
      system: actor.type.endsWith("mount") ? { swv: { hp: sturdy } } : { attributes: { hp: sturdy } },
    });
  }
  // Two of the circle's players are also under the dogfight, so that two matches write to one sheet.
  await sky.createEmbeddedDocuments(
    "Token",
    party.slice(2).map((token) => token.toObject()),
  );

  const teams = ["Herons", "Lynxes"].map((name) => ({ name, players: generated }));
  // By name, since the GM will put copies in the place of scenes and actors.
  return {
    bettors: party.map(({ actor }) => actor.name),
    scenes: { scorpion: desert.name, aerial: sky.name, vines: arena.name },
    vinesPlayers: arena.tokens.map(({ actor }) => actor.name),
    quick: { teams },
  };
}
