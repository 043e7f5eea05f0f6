import type { View } from "../view";
import { consoleView } from "./console";
import { game } from "./game";
import { handout } from "./handout";
import { lessons } from "./lessons";
import { results } from "./results";

/** The tabs, in order. */
export const views: View[] = [handout, results, consoleView, lessons, game];
