package java.text;

public abstract class DateFormat extends Format {
  TimeZone zone = TimeZone.getDefault();
  boolean lenient = true;
  DateFormat() {}
  public final String format(Date date) { return formatObject(Objects.requireNonNull(date)); }
  public abstract Date parse(String text) throws ParseException;
  public TimeZone getTimeZone() { return zone; }
  public void setTimeZone(TimeZone zone) { this.zone = zone; }
  public boolean isLenient() { return lenient; }
  public void setLenient(boolean lenient) { this.lenient = lenient; }
}

/** A run of one letter in a date pattern, or a literal char, whose count is 0. */
final class DatePiece {
  public final char letter;
  public int count;
  private DatePiece(char letter, int count) {
    this.letter = letter;
    this.count = count;
  }
  public static List<DatePiece> of(String pattern) {
    List<DatePiece> pieces = new ArrayList<>();
    boolean quoted = false;
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\'' && !pattern.startsWith("'", ++i)) {
        quoted = !quoted;
        i--;
      } else if (quoted || c > 127 || !Character.isLetter(c))
        pieces.add(new DatePiece(c, 0));
      else if (i > 0 && pattern.charAt(i - 1) == c)
        pieces.get(pieces.size() - 1).count++;
      else
        pieces.add(new DatePiece(c, 1));
    }
    if (quoted) throw new IllegalArgumentException("Unterminated quote");
    return pieces;
  }
  public String padded(long number) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, count - digits.length())) + digits;
  }
  public String named(String name) { return count < 4 ? name.substring(0, 3) : name; }
}

/** Names are English. A pattern that needs another locale's names is refused. */
public class SimpleDateFormat extends DateFormat {
  /** The letters that stand for Calendar's fields, in their order, and then the others. */
  private static final String LETTERS = "GyMwWdDEFaKHmsShkuYLzZX";
  /** Two digits mean a year within 80 years before and 20 after the model's clock. */
  private static final int CENTURY_START = 1945;
  private String pattern;
  private List<DatePiece> pieces;
  private final Locale locale;
  private int at;
  public SimpleDateFormat(String pattern) { this(pattern, Locale.US); }
  public SimpleDateFormat(String pattern, Locale locale) {
    this.locale = locale;
    applyPattern(pattern);
  }
  public String toPattern() { return pattern; }
  public void applyPattern(String pattern) {
    this.pattern = pattern;
    pieces = DatePiece.of(pattern);
    boolean american = locale.equals(Locale.US) || locale.equals(Locale.ENGLISH);
    for (DatePiece piece : pieces) {
      if (piece.count == 0) continue;
      if (LETTERS.indexOf(piece.letter) < 0)
        throw new IllegalArgumentException("Illegal pattern character '" + piece.letter + "'");
      if (!american && (!isNumber(piece) && piece.letter != 'Z' || "wWY".indexOf(piece.letter) >= 0)
          || piece.count > 3 && "GzX".indexOf(piece.letter) >= 0)
        throw Vm.refuse("SimpleDateFormat(\"" + pattern + "\", " + locale + ")");
    }
  }
  private static boolean isNumber(DatePiece piece) {
    return piece.count > 0 && "GEazZX".indexOf(piece.letter) < 0
        && !(piece.count > 2 && "ML".indexOf(piece.letter) >= 0);
  }
  String formatObject(Object item) {
    if (!(item instanceof Date || item instanceof Number))
      throw new IllegalArgumentException("Cannot format given Object as a Date");
    Calendar time = new GregorianCalendar(
        zone, item instanceof Date ? ((Date) item).getTime() : ((Number) item).longValue());
    StringBuilder text = new StringBuilder();
    for (DatePiece piece : pieces) {
      if (piece.count == 0)
        text.append(piece.letter);
      else
        text.append(format(piece, time));
    }
    return text.toString();
  }
  private String format(DatePiece piece, Calendar time) {
    switch (piece.letter) {
      case 'G': return time.get(Calendar.ERA) == 0 ? "BC" : "AD";
      case 'y':
      case 'Y':
        int year = piece.letter == 'y' ? time.get(Calendar.YEAR) : time.getWeekYear();
        return piece.padded(piece.count == 2 ? year % 100 : year);
      case 'M':
      case 'L':
        int month = time.get(Calendar.MONTH);
        return piece.count < 3 ? piece.padded(month + 1) : piece.named(Civil.MONTHS[month]);
      case 'E': return piece.named(Civil.WEEKDAYS[time.get(Calendar.DAY_OF_WEEK) - 1]);
      case 'a': return time.get(Calendar.AM_PM) == 0 ? "AM" : "PM";
      case 'h': return piece.padded((time.get(Calendar.HOUR) + 11) % 12 + 1);
      case 'k': return piece.padded((time.get(Calendar.HOUR_OF_DAY) + 23) % 24 + 1);
      case 'u': return piece.padded((time.get(Calendar.DAY_OF_WEEK) + 5) % 7 + 1);
      case 'z': return zone.abbreviation;
      case 'Z':
      case 'X':
        int offset = time.get(Calendar.ZONE_OFFSET) / 60000,
            style = piece.letter == 'Z' ? 2 : piece.count;
        if (offset == 0 && piece.letter == 'X') return "Z";
        return String.format(style == 1 ? "%s%02d"
                : style == 2            ? "%s%02d%02d"
                                        : "%s%02d:%02d",
            offset < 0 ? "-" : "+", Math.abs(offset) / 60, Math.abs(offset) % 60);
      default: return piece.padded(time.get(LETTERS.indexOf(piece.letter)));
    }
  }
  private ParseException unparseable(String text) {
    return new ParseException("Unparseable date: \"" + text + "\"", at);
  }
  private Error refusal(String text) {
    throw Vm.refuse("SimpleDateFormat(\"" + pattern + "\").parse(\"" + text + "\")");
  }
  public Date parse(String text) throws ParseException {
    Calendar time =
        new GregorianCalendar(zone.getRawOffset() == 0 ? zone : TimeZone.getDefault(), 0);
    time.clear();
    time.setLenient(lenient);
    int offset = Integer.MIN_VALUE, weekday = 0, halfDay = -1, hour = 0;
    boolean hasDate = false, hasFullHour = false;
    at = 0;
    for (int i = 0; i < pieces.size(); i++) {
      DatePiece piece = pieces.get(i);
      if (piece.count == 0) {
        if (at >= text.length() || text.charAt(at) != piece.letter) throw unparseable(text);
        at++;
        continue;
      }
      int start = at, limit = text.length();
      if (i + 1 < pieces.size() && isNumber(pieces.get(i + 1))) limit = start + piece.count;
      while (text.startsWith(" ", at) || text.startsWith("\t", at)) at++;
      if (at == text.length()) {
        at = start;
        throw unparseable(text);
      }
      int first = at, value = isNumber(piece) ? number(text, limit) : 0;
      if (!isNumber(piece) && "zZX".indexOf(piece.letter) < 0) at = start;
      boolean outOfRange = !lenient
          && (value < 1 && "hk".indexOf(piece.letter) >= 0 || piece.letter == 'h' && value > 12
              || piece.letter == 'k' && value > 24);
      if (outOfRange) throw unparseable(text);
      switch (piece.letter) {
        case 'y':
          time.set(Calendar.YEAR,
              piece.count <= 2 && at - first == 2 && text.charAt(first) != '-'
                  ? CENTURY_START + Math.floorMod(value - CENTURY_START, 100)
                  : value);
          break;
        case 'M':
          time.set(Calendar.MONTH, isNumber(piece) ? value - 1 : name(text, Civil.MONTHS));
          break;
        case 'E': weekday = name(text, Civil.WEEKDAYS) + 1; break;
        case 'a': halfDay = name(text, new String[] {"AM", "PM"}); break;
        case 'h':
        case 'K':
          if (hasFullHour) throw refusal(text);
          hour = piece.letter == 'h' && value == 12 ? 0 : value;
          break;
        case 'H':
        case 'k':
          hasFullHour = true;
          time.set(Calendar.HOUR_OF_DAY, piece.letter == 'k' && value == 24 ? 0 : value);
          break;
        case 'd':
          hasDate = true;
          time.set(Calendar.DATE, value);
          break;
        case 'z':
        case 'Z':
        case 'X': offset = offset(text, piece); break;
        case 'D':
        case 'm':
        case 's':
        case 'S': time.set(LETTERS.indexOf(piece.letter), value); break;
        default: throw refusal(text);
      }
    }
    if (weekday > 0 && !hasDate || halfDay >= 0 && hasFullHour && !lenient) throw refusal(text);
    if (!hasFullHour) {
      time.set(Calendar.HOUR, hour);
      time.set(Calendar.AM_PM, Math.max(halfDay, 0));
    }
    try {
      long local = time.getTimeInMillis();
      if (!lenient && weekday > 0 && weekday != time.get(Calendar.DAY_OF_WEEK))
        throw unparseable(text);
      return new Date(local - (offset != Integer.MIN_VALUE ? offset : zone.getOffset(local)));
    } catch (IllegalArgumentException e) {
      throw unparseable(text);
    }
  }
  private int number(String text, int limit) throws ParseException {
    if (limit > text.length()) throw unparseable(text);
    int start = text.startsWith("-", at) ? at + 1 : at, end = start;
    while (end < limit && Character.isDigit(text.charAt(end))) end++;
    if (end - start > 9 || text.startsWith("NaN", at)
        || end > start && end + 1 < limit && text.charAt(end) == 'E')
      throw refusal(text);
    if (end == start) throw unparseable(text);
    int value = Integer.parseInt(text.substring(at, end));
    at = end;
    return value;
  }
  private int name(String text, String[] names) throws ParseException {
    for (int longest : new int[] {9, 3}) {
      for (int i = 0; i < names.length; i++) {
        int length = Math.min(longest, names[i].length());
        if (text.regionMatches(true, at, names[i], 0, length)) {
          at += length;
          return i;
        }
      }
    }
    while (text.startsWith(" ", at) || text.startsWith("\t", at)) at++;
    throw unparseable(text);
  }
  private int offset(String text, DatePiece piece) {
    String hours = "([-+])([01]\\d|2[0-3])", minutes = "([0-5]\\d)";
    String shape = piece.letter != 'X'
        ? "UTC|GMT(?![-+])|(?:GMT(?=.{3}:)|(?!.{3}:))" + hours + ":?" + minutes
        : "Z|" + hours
            + (piece.count == 1        ? "()"
                    : piece.count == 2 ? minutes
                                       : ":" + minutes);
    Matcher zone = Pattern.compile(shape).matcher(text.substring(at));
    if (!zone.lookingAt()) throw refusal(text);
    at += zone.end();
    return zone.group(1) == null ? 0
                                 : (zone.group(1).equals("-") ? -60000 : 60000)
            * (60 * Integer.parseInt(zone.group(2)) + Integer.parseInt("0" + zone.group(3)));
  }
}
