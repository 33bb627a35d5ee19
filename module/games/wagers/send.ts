import { extensionSender } from "../../ui/send";
import { wagersSideline } from "./sideline";

export const sendWagers = extensionSender(wagersSideline);
