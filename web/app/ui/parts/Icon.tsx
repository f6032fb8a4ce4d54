const PATHS = {
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7",
  film: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  stop: "M6 6h12v12H6z",
  photo: "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 5M16 8.5v.5",
  board: "M3 5h18v14H3zM12 5v14M5 5l2.5 5L10 5M14 19l2.5-5l2.5 5",
  home: "M4 11l8-7l8 7M6 10v10h12V10",
  matches: "M4 4v16h16M7 15l4-5l3 3l5-7",
  share: "M12 15V3M8 7l4-4l4 4M8 11H5v10h14V11h-3",
  back: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  earlierError: "M12 6l-6 6l6 6M18 6v8M18 17.5v.5",
  laterError: "M12 6l6 6l-6 6M6 6v8M6 17.5v.5",
  redo: "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h4",
  flip: "M8 19V5M4.5 8.5L8 5l3.5 3.5M16 5v14M12.5 15.5L16 19l3.5-3.5",
  open: "M3 6h6l2 2h10v11H3z",
  history: "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17M12 7v5l3.5 2",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  played: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  enlarge: "M14 5h5v5M19 5l-5 5M10 19H5v-5M5 19l5-5",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
