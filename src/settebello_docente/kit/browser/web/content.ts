// What page.py puts in the page.
export interface Level {
  name: string;
  title: string;
}

export interface Exercise {
  name: string;
  title: string;
  levels: Level[];
  /** The level that unlocks the game; "" when there is none. */
  gameLevel: string;
  handout: string;
  skeleton: string;
}

export const content: { exercises: Exercise[] } = JSON.parse(
  document.getElementById("content")?.textContent ?? "",
);
