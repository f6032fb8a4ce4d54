const MESSAGES = {
  empty_file: "The file is empty; choose the photo again.",
  not_a_photo: "This browser cannot open that file as a photo; choose a JPEG or a PNG.",
  cut_off: "The photo is cut short or damaged; copy it from the phone again.",
  heic: "This browser cannot open HEIC photos; share the photo as a JPEG, or use Safari.",
  too_small: "The photo is too small to count checkers; use the original.",
  too_large: "The photo does not fit in memory; close other tabs and try again.",
  no_board: "No backgammon board was found in the photo; retake it with the whole board in the frame.",
  offline: "The models could not be loaded; connect to the network and reload the page.",
  new_kit: "The kit is newer than this app; reload the page to update it.",
};

/** A failure whose message is one sentence for the user, with the cause and the cure. */
export class KitError extends Error {
  constructor(readonly code: keyof typeof MESSAGES) {
    super(MESSAGES[code]);
  }
}
