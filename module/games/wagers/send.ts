import { extensionSender } from "../../ui/send";
import { wagersExtension } from "./referee/extension";

export const sendWagers = extensionSender(wagersExtension);
