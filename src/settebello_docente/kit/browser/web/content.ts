// What page.py puts in the page.
export interface Level {
  name: string;
  title: string;
}

export interface CodeCell {
  id: string;
  code: string;
  /** Later cells may use its names, so it runs before them. */
  isNeededBelow: boolean;
}

export interface Lesson {
  name: string;
  title: string;
  cells: (CodeCell | { html: string })[];
}

export interface Exercise {
  name: string;
  title: string;
  levels: Level[];
  /** The level that unlocks the game; "" when there is none. */
  gameLevel: string;
  handout: string;
  skeleton: string;
  lessons: Lesson[];
}

export const content: { exercises: Exercise[] } = JSON.parse(
  document.getElementById("content")?.textContent ?? "",
);
