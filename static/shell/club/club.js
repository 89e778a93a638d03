/** What the room asks of this folder. It is loaded by room/club.js, only when one is needed. */

export { seasonStandings, showCompetitions } from "./competitions.js";
export { evening } from "./evening.js";
export { meetingPanel, showMeeting } from "./meeting.js";
export { planTournament, tournamentOffer } from "./start.js";
