import { t } from "../../../foundry/i18n";
import { isLive, type Match } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import { MARGIN } from "../../../rules/wagers/odds";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import { sendWagers } from "../send";
import { houseMargin, marginSetting, realCoins } from "../settings";

function askForProposition(match: Match): void {
  const label = t("SWV.wagers.write.title");
  // The dialog may stay open while the match goes on.
  const run = ({ text = "", odds = "" }: Inputs): Promise<string> =>
    sendWagers(latestOf(match), "write", { text, odds });
  void ask(label, {
    text: t("SWV.wagers.write.hint"),
    fields: [
      { name: "text", label: t("SWV.wagers.field.text"), value: "" },
      { name: "odds", label: t("SWV.wagers.field.odds"), value: t("SWV.wagers.evens"), short: true },
    ],
    actions: [{ label: t("SWV.wagers.write.post"), primary: true, run }],
  });
}

function askForTerms(): void {
  const label = t("SWV.setting.houseMargin.name");
  const run = async (inputs: Inputs): Promise<void> => {
    const margin = wholeNumber(inputs.margin, label, undefined, "percent");
    if (margin < 0 || margin > MARGIN.most) throw new Refusal("wagerBadMargin", { limit: MARGIN.most });
    await Promise.all([marginSetting.set(margin), realCoins.set(Boolean(inputs.realCoins))]);
  };
  void ask(t("SWV.wagers.terms.title"), () => ({
    text: t("SWV.wagers.terms.hint"),
    fields: [
      { name: "margin", label, value: houseMargin(), short: true },
      { name: "realCoins", label: t("SWV.setting.realCoins.name"), value: realCoins.get() },
    ],
    actions: [{ label: t("SWV.wagers.terms.save"), primary: true, run }],
  }));
}

/** The GM's tools at the foot of the board. */
export function toolsFor(match: Match): Button[] {
  if (!game.user.isGM || !isLive(match)) return [];
  return [
    { label: t("SWV.wagers.write.title"), icon: "pen", run: () => askForProposition(match) },
    { label: t("SWV.wagers.terms.title"), icon: "scale-balanced", run: askForTerms },
  ];
}
