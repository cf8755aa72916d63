// The service's errors also advise whoever runs it. A student can do nothing with a setting or a command.

const FOR_THE_OPERATOR = /\bQUORUM_[A-Z]|_(API_KEY|BASE_URL|APP_ID|APP_KEY)\b|`quorum |pip install|\s--[a-z]{2}/;
const BETWEEN_CLAUSES = /(?<=[.?!;]|^\w+:)\s+|(?<=,)\s+(?=or )/;

/** The message without its clauses for the operator. */
export function forStudents(message) {
  if (!FOR_THE_OPERATOR.test(message ?? "")) return message;
  const usable = message.split(BETWEEN_CLAUSES).filter((each) => !FOR_THE_OPERATOR.test(` ${each}`));
  return `${usable.join(" ").replace(/[,;:]$/, ".")} Whoever runs this service may need to change how it is set up.`.trim();
}
