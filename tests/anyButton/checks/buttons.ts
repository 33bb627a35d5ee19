import type { Check } from "../press";

/** A crash, a validator's own words, a missing translation, or a value that was never filled in. */
const NOT_PLAIN =
  /Something went wrong|not understood|Invalid \w+:|Expected "|“\w+\.\w+”|SWV\.\w|\{\w+\}|undefined|NaN|Infinity|\[object/;

/** These choose a plan or weather that may be chosen already, move the camera, or wait for the mouse. */
const QUIET = /^(Intercept|Pursue|Flee|Circle|Hold course|Calm|Whole pitch|Aim at a spot on the map)$/;

/** Every button works or gives a reason in plain words, and every form can be applied as it opens. */
export const buttonsWork = (): Check => (press, tried) => {
  const { user, offer, filledIn, before, after } = press;
  const faults = Object.entries(after.screens).flatMap(([viewer, { notices, text, offers }]) => [
    ...[...notices, text, ...offers.map(({ title }) => title)].flatMap((shown) => {
      const found = NOT_PLAIN.exec(shown);
      return found ? `${viewer} is shown “${shown.slice(Math.max(0, found.index - 60), found.index + 120)}”` : [];
    }),
    ...offers.flatMap(({ label, disabled, title, inFront }) =>
      // A button that has opened a dialog stays disabled until that is closed.
      disabled && !title && (inFront || !after.screens[viewer].front)
        ? `${viewer}'s “${label}” is disabled for no reason`
        : [],
    ),
  ]);
  if (!offer) return faults;

  const [was, is] = [before.screens[user], after.screens[user]];
  if (was.front?.isForm && offer.kind === "primary") {
    // A form that opens with nothing in its first box is asking for that.
    const isReady = !filledIn && was.front.fields[0]?.value !== "";
    if (isReady) tried("form");
    if (isReady && is.front?.title === was.front.title)
      faults.push(`“${was.front.title}” refuses as it opens: ${is.notices}`);
  }
  const didSomething =
    is.notices.length > 0 ||
    is.markup !== was.markup ||
    JSON.stringify([is.shapes, is.front, after.world]) !== JSON.stringify([was.shapes, was.front, before.world]);
  tried("button");
  return didSomething || offer.isOn || QUIET.test(offer.label)
    ? faults
    : [...faults, `“${offer.label}” did nothing, and did not say why`];
};
