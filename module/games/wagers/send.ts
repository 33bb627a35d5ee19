import { extensionSender } from "../../ui/send";
import { wagersSideline } from "./referee/extension";

export const sendWagers = extensionSender(wagersSideline);
