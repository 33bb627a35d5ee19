import { attempt, explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { matchStore, referee } from "../../../referee";
import { isLive, latestCard, type Match } from "../../../referee/match";
import { loadGame } from "../../../referee/registry";
import { required } from "../../../rules/refusal";
import { hasLooseEnds } from "../../../rules/wagers/balances";
import type { Forecast } from "../../../rules/wagers/forecast";
import { priceMarkets, samplingError, type PricedMarket } from "../../../rules/wagers/prices";
import { plusOrMinus } from "../../../rules/wagers/wording";
import { displayedMatches, onMatchDisplayed } from "../../../ui/displayedMatches";
import { readInputs, type Block, type Button, type Inputs } from "../../../ui/draw";
import { gameViewOf } from "../../../ui/gameDefinition";
import { Shortlist } from "../../../ui/shortlist";
import { LiveWindow } from "../../../ui/window";
import { progressListeners, provisional, startPricing } from "../referee/pricing";
import { bookOf, wagersOf } from "../referee/book";
import { sendWagers } from "../send";
import { bookmakerActor, bookmakerPays, houseMargin, marginSetting, realCoins } from "../settings";
import { bookmakerView, dropBookmaker } from "./bookmaker";
import { toolsFor } from "./gmTools";
import { ledgerView } from "./ledger";
import { allGroups, openingGroups, type Select } from "./prices";
import { slipView, type Selection } from "./slip";

const TABS = ["offers", "prices", "ledger"] as const;
type Tab = (typeof TABS)[number];

/** Beside the match window. */
const POSITION = { left: 460, top: 40, width: 560 };

const windows = new Map<string, BettingWindow>();

class BettingWindow extends LiveWindow {
  readonly #shortlist = new Shortlist(50, () => this.refresh());
  #match: Match;
  #tab: Tab = "offers";
  #selection: Selection | null = null;
  #inputs: Inputs = {};
  /** The message that the last bet was taken, which is shown until another is begun. */
  #placed = "";
  /** The state whose prices have been asked for, and why that failed, if it did. */
  #asked: { key: number; failure?: string } | null = null;

  constructor(match: Match) {
    super({
      id: `swv-board-${match.id}`,
      classes: ["swv-board", `swv-${gameViewOf(match).theme}`],
      window: { title: "SWV.wagers.title" },
      position: POSITION,
    });
    this.#match = match;
  }

  async show(): Promise<void> {
    this.#tab = bookOf(this.#match).isOpen ? "offers" : "ledger";
    this.askForPrices();
    await this.open();
  }

  follow(match: Match): void {
    const [was, is] = [bookOf(this.#match).isOpen, bookOf(match).isOpen];
    // Betting has closed, so a window that shows only prices would just cover the map.
    if (was && !is && this.#tab !== "ledger" && isLive(match)) return void this.close();
    if (was !== is) {
      this.#tab = is ? "offers" : "ledger";
      this.#selection = this.#asked = null;
      this.#placed = "";
    }
    this.#match = match;
    this.askForPrices();
    this.refreshSoon();
  }

  /** Starts the simulation. Only an open window calls this, so no time goes on prices that nobody looks at. */
  askForPrices(again = false): void {
    const book = bookOf(this.#match);
    if (!book.isOpen || book.firmForecast(wagersOf(this.#match))) return;
    if (this.#asked?.key === book.key && !again) return;
    const asked: { key: number; failure?: string } = (this.#asked = { key: book.key });
    if (referee.isActive) return startPricing(book);
    sendWagers(this.#match, "price").catch((error: unknown) => {
      asked.failure = explain(error);
      this.refresh();
    });
  }

  protected view(): Block {
    const match = this.#match;
    const book = bookOf(match);
    const { fixture, isOpen } = book;
    const firm = isOpen ? book.firmForecast(wagersOf(match)) : null;
    const markets = firm && this.#markets(firm);
    const count = wagersOf(match).bets.length;
    const tab = (name: Tab): Button => ({
      label: t(`SWV.wagers.tab.${name}`, { count }),
      pressed: this.#tab === name,
      repeats: true,
      run: () => {
        this.#tab = name;
        this.refresh();
      },
    });
    const data = {
      title: t("SWV.wagers.board.title", { first: fixture.teams[0], second: fixture.teams[1] }),
      state: t(isOpen ? "SWV.wagers.open" : "SWV.wagers.shut"),
      bookmaker: bookmakerView(match, markets),
      tabs: TABS.map(tab),
      terms: [
        ...(game.user.isGM ? [t("SWV.wagers.terms.margin", { margin: houseMargin() })] : []),
        t(realCoins.get() ? "SWV.wagers.terms.real" : "SWV.wagers.terms.slate"),
      ],
      ledger: this.#tab === "ledger" && ledgerView(match, this.#shortlist),
      prices: this.#tab !== "ledger" && isOpen && this.#prices(firm, markets),
      tools: toolsFor(match),
    };
    return { template: "wagers/board", data };
  }

  #markets(forecast: Forecast | null): PricedMarket[] {
    return !forecast || forecast.runs === 0 ? [] : priceMarkets(bookOf(this.#match).fixture, forecast, houseMargin());
  }

  #prices(firm: Forecast | null, firmMarkets: PricedMarket[] | null): object {
    const match = this.#match;
    const book = bookOf(match);
    const isOpening = this.#tab === "offers";
    const early = provisional.get(match.id);
    const forecast = firm ?? (early?.key === book.key ? early.forecast : null);
    const markets = firmMarkets ?? this.#markets(forecast);
    const slip = {
      selection: this.#selection,
      inputs: this.#inputs,
      markets: firmMarkets,
      onPlaced: (text: string) => this.#choose(null, text),
    };
    return {
      status: firm
        ? (game.user.isGM || firm.runs === 0) && this.#firmStatus(firm)
        : this.#workingStatus(forecast?.runs ?? 0),
      groups: isOpening
        ? openingGroups(match, markets, Boolean(firm), this.#select)
        : allGroups(match, markets, this.#select),
      isOpening,
      provisional: !firm,
      levelNote: match.game === "scorpion" && !isOpening,
      placed: this.#placed,
      slip: slipView(match, slip),
    };
  }

  #firmStatus({ runs }: Forecast): object {
    if (runs === null) return { text: t("SWV.wagers.pricing.exact") };
    const values = { runs: runs.toLocaleString(game.i18n.lang), error: plusOrMinus(samplingError(0.5, runs)) };
    const isShort = runs < bookOf(this.#match).fixture.runs;
    return {
      text: t(runs === 0 ? "SWV.wagers.pricing.none" : "SWV.wagers.pricing.firm", values),
      action: isShort && this.#gmAction("priceAgain"),
    };
  }

  #workingStatus(runs: number): object {
    const failure = this.#asked?.failure;
    const retry: Button = {
      label: t("SWV.wagers.pricing.retry"),
      run: () => (this.askForPrices(true), this.refresh()),
    };
    if (failure) return { text: failure, action: retry };
    const percentage = Math.floor((100 * runs) / bookOf(this.#match).fixture.runs);
    return { text: t("SWV.wagers.pricing.working"), progress: { percentage }, action: this.#gmAction("post") };
  }

  #gmAction(command: "post" | "priceAgain"): Button | false {
    const run = (): Promise<string> => sendWagers(this.#match, command);
    return game.user.isGM && { label: t(`SWV.wagers.pricing.${command}`), run };
  }

  readonly #select: Select = (selection, label) => ({
    label,
    pressed: JSON.stringify(selection) === JSON.stringify(this.#selection),
    repeats: true,
    run: () => {
      this.#choose(selection);
      this.body.querySelector<HTMLElement>(".swv-slip input")?.focus();
    },
  });

  #choose(selection: Selection | null, placed = ""): void {
    // A free-form bet cannot be against the house, so its opponent was only a default, and must not carry over.
    if (this.#selection === "anything" && selection !== "anything") this.#inputs = { ...this.#inputs, against: "" };
    this.#selection = selection;
    this.#placed = placed;
    if (placed) this.#inputs = { bettor: this.#inputs.bettor ?? "" };
    this.refresh();
  }

  protected override onOpened(body: HTMLElement): void {
    body.addEventListener("input", () => {
      this.#inputs = { ...this.#inputs, ...readInputs(body) };
      this.refresh();
    });
    if (!game.user.isGM) return;
    const isOnBookmaker = ({ target }: Event): boolean => Boolean((target as Element).closest(".swv-bookmaker"));
    body.addEventListener("dragover", (event) => void (isOnBookmaker(event) && event.preventDefault()));
    body.addEventListener("drop", (event) => void (isOnBookmaker(event) && attempt(() => dropBookmaker(event))));
  }

  protected override onClosed(): void {
    windows.delete(this.#match.id);
  }
}

export async function showBettingWindow(matchId: string): Promise<void> {
  const bettingWindow =
    windows.get(matchId) ?? new BettingWindow(required(displayedMatches().get(matchId), "matchGone"));
  windows.set(matchId, bettingWindow);
  await bettingWindow.show();
}

/** Opens the ledger of a finished match that has open bets or debts and has lost its last card, the only other way to it. */
function showStrandedBets(): void {
  for (const match of game.user.isGM ? displayedMatches().values() : []) {
    const isStranded = !isLive(match) && !game.messages.has(latestCard(match) ?? "");
    if (isStranded && hasLooseEnds(wagersOf(match))) void attempt(() => showBettingWindow(match.id));
  }
}

export function watchBettingWindows(): void {
  const refreshAll = (): void => windows.forEach((bettingWindow) => bettingWindow.refreshSoon());
  onMatchDisplayed((id, match) => (match ? windows.get(id)?.follow(match) : void windows.get(id)?.close()));
  progressListeners.add((id) => windows.get(id)?.refreshSoon());
  for (const setting of [marginSetting, realCoins, bookmakerActor, bookmakerPays]) setting.onChange(refreshAll);
  void attempt(async () => {
    await Promise.all(matchStore.all().map(loadGame));
    showStrandedBets();
  });
  Hooks.on("deleteChatMessage", foundry.utils.debounce(showStrandedBets, 50));
  // A new referee knows nothing of what the last one was simulating.
  referee.lock.onChange(() => windows.forEach((bettingWindow) => bettingWindow.askForPrices(true)));
  // The slip shows the purse, and a stake leaves it after the match is written.
  Hooks.on("updateActor", foundry.utils.debounce(refreshAll, 50));
  // The bookmaker may be the one who has gone.
  Hooks.on("deleteActor", refreshAll);
}
