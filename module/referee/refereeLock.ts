import type { Setting } from "../data/settings";
import { Refusal } from "../rules/refusal";

/** The reason with which a tab's work stops when another tab has become the referee. */
export const REFEREE_CHANGED = "refereeChanged";

/** Says which browser tab is the referee. It names a tab and not a user, because a GM can be logged in twice. */
export class RefereeLock {
  #tabId: string | undefined;

  constructor(
    /** A world setting, which holds the `tab` of the referee. */
    private readonly setting: Pick<Setting<string>, "get" | "set" | "onChange">,
    private readonly getUser: () => User,
  ) {}

  /** The user of this tab. */
  get user(): User {
    return this.getUser();
  }

  get tab(): string {
    return `${this.user.id} ${(this.#tabId ??= foundry.utils.randomID())}`;
  }

  get holder(): string {
    return this.setting.get();
  }

  get holderUser(): User | undefined {
    return game.users.get(this.holder.split(" ")[0] ?? "");
  }

  get isHeld(): boolean {
    return this.user.isGM && this.holder === this.tab;
  }

  take(): Promise<unknown> {
    return this.setting.set(this.tab);
  }

  /** Call it before each write, since another tab can take the lock at any moment. */
  assertHeld(): void {
    if (!this.isHeld) throw new Refusal(REFEREE_CHANGED);
  }

  onChange(listener: () => void): void {
    this.setting.onChange(listener);
  }
}
