package java.time;

public enum DayOfWeek {
  MONDAY,
  TUESDAY,
  WEDNESDAY,
  THURSDAY,
  FRIDAY,
  SATURDAY,
  SUNDAY;
  public static DayOfWeek of(int value) {
    if (value < 1 || value > 7)
      throw new DateTimeException("Invalid value for DayOfWeek: " + value);
    return values()[value - 1];
  }
  public int getValue() { return ordinal() + 1; }
}

public final class LocalDate implements Temporal, Comparable<LocalDate>, Serializable {
  private final int year, month, day;
  private LocalDate(int year, int month, int day) {
    this.year = year;
    this.month = month;
    this.day = day;
  }
  static int checked(String field, int value, int least, int most) {
    if (value < least || value > most)
      throw new DateTimeException("Invalid value for " + field + " (valid values " + least + " - "
          + (most == 31 ? "28/31" : "" + most) + "): " + value);
    return value;
  }
  public static LocalDate of(int year, int month, int day) {
    LocalDate date = new LocalDate(
        year, checked("MonthOfYear", month, 1, 12), checked("DayOfMonth", day, 1, 31));
    if (day <= date.lengthOfMonth()) return date;
    throw new DateTimeException(day == 29
            ? "Invalid date 'February 29' as '" + year + "' is not a leap year"
            : "Invalid date '" + date.getMonth() + " " + day + "'");
  }
  public static LocalDate of(int year, Month month, int day) {
    return of(year, month.getValue(), day);
  }
  public static LocalDate ofEpochDay(long day) {
    int[] parts = Civil.dateOf(day);
    return new LocalDate(parts[0], parts[1], parts[2]);
  }
  public static LocalDate now() { return ofEpochDay(System.currentTimeMillis() / Civil.DAY); }
  public static LocalDate parse(CharSequence text) {
    return parse(text, DateTimeFormatter.ISO_LOCAL_DATE);
  }
  public static LocalDate parse(CharSequence text, DateTimeFormatter formatter) {
    return formatter.read(text.toString(), false).toLocalDate();
  }
  public long toEpochDay() { return Civil.firstOfMonth(year, month) + day - 1; }
  public int getYear() { return year; }
  public int getMonthValue() { return month; }
  public Month getMonth() { return Month.of(month); }
  public int getDayOfMonth() { return day; }
  public int getDayOfYear() { return (int) (toEpochDay() - Civil.firstOfMonth(year, 1)) + 1; }
  public DayOfWeek getDayOfWeek() { return DayOfWeek.of(Math.floorMod(toEpochDay() + 3, 7) + 1); }
  public int lengthOfMonth() {
    return (int) (Civil.firstOfMonth(year + month / 12, month % 12 + 1)
        - Civil.firstOfMonth(year, month));
  }
  public int lengthOfYear() {
    return (int) (Civil.firstOfMonth(year + 1, 1) - Civil.firstOfMonth(year, 1));
  }
  public boolean isLeapYear() { return lengthOfYear() == 366; }
  public LocalDate withDayOfMonth(int day) { return of(year, month, day); }
  public LocalDate withMonth(int month) {
    return plusMonths(checked("MonthOfYear", month, 1, 12) - this.month);
  }
  public LocalDate withYear(int year) { return plusYears(year - this.year); }
  public LocalDate plusDays(long amount) { return ofEpochDay(toEpochDay() + amount); }
  public LocalDate plusWeeks(long amount) { return plusDays(7 * amount); }
  public LocalDate plusYears(long amount) { return plusMonths(12 * amount); }
  public LocalDate plusMonths(long amount) {
    int months = Math.toIntExact(12L * year + month - 1 + amount);
    LocalDate first = new LocalDate(Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1, 1);
    return first.withDayOfMonth(Math.min(day, first.lengthOfMonth()));
  }
  public LocalDate minusDays(long amount) { return plusDays(-amount); }
  public LocalDate minusWeeks(long amount) { return plusWeeks(-amount); }
  public LocalDate minusMonths(long amount) { return plusMonths(-amount); }
  public LocalDate minusYears(long amount) { return plusYears(-amount); }
  public boolean isBefore(LocalDate other) { return compareTo(other) < 0; }
  public boolean isAfter(LocalDate other) { return compareTo(other) > 0; }
  public boolean isEqual(LocalDate other) { return compareTo(other) == 0; }
  public boolean equals(Object other) {
    return other instanceof LocalDate && isEqual((LocalDate) other);
  }
  public String format(DateTimeFormatter formatter) { return formatter.format(this); }

  public LocalDateTime atStartOfDay() { return atTime(0, 0); }
  public LocalDateTime atTime(int hour, int minute) { return atTime(hour, minute, 0); }
  public LocalDateTime atTime(int hour, int minute, int second) {
    return LocalDateTime.of(year, month, day, hour, minute, second);
  }
  public int compareTo(LocalDate other) {
    return year != other.year  ? year - other.year
        : month != other.month ? month - other.month
                               : day - other.day;
  }
  public int hashCode() { return (year & ~2047) ^ ((year << 11) + (month << 6) + day); }
  public String toString() {
    return String.format(
        year < 0 || year > 9999 ? "%+05d-%02d-%02d" : "%04d-%02d-%02d", year, month, day);
  }
}

/** To the whole second. */
public final class LocalDateTime implements Temporal, Comparable<LocalDateTime>, Serializable {
  private final LocalDate date;
  private final int seconds;
  private LocalDateTime(LocalDate date, int seconds) {
    this.date = date;
    this.seconds = seconds;
  }
  public static LocalDateTime of(int year, int month, int day, int hour, int minute) {
    return of(year, month, day, hour, minute, 0);
  }
  public static LocalDateTime of(int year, int month, int day, int hour, int minute, int second) {
    return new LocalDateTime(LocalDate.of(year, month, day),
        3600 * LocalDate.checked("HourOfDay", hour, 0, 23)
            + 60 * LocalDate.checked("MinuteOfHour", minute, 0, 59)
            + LocalDate.checked("SecondOfMinute", second, 0, 59));
  }
  public static LocalDateTime now() {
    return of(1970, 1, 1, 0, 0).plusSeconds(System.currentTimeMillis() / 1000);
  }
  public static LocalDateTime parse(CharSequence text, DateTimeFormatter formatter) {
    return formatter.read(text.toString(), true);
  }
  long epochSecond() { return 86400 * date.toEpochDay() + seconds; }
  public LocalDate toLocalDate() { return date; }
  public int getHour() { return seconds / 3600; }
  public int getMinute() { return seconds / 60 % 60; }
  public int getSecond() { return seconds % 60; }
  public int getYear() { return date.getYear(); }
  public int getMonthValue() { return date.getMonthValue(); }
  public Month getMonth() { return date.getMonth(); }
  public int getDayOfMonth() { return date.getDayOfMonth(); }
  public int getDayOfYear() { return date.getDayOfYear(); }
  public DayOfWeek getDayOfWeek() { return date.getDayOfWeek(); }
  public LocalDateTime plusDays(long amount) {
    return new LocalDateTime(date.plusDays(amount), seconds);
  }
  public LocalDateTime plusWeeks(long amount) {
    return new LocalDateTime(date.plusWeeks(amount), seconds);
  }
  public LocalDateTime plusMonths(long amount) {
    return new LocalDateTime(date.plusMonths(amount), seconds);
  }
  public LocalDateTime plusYears(long amount) {
    return new LocalDateTime(date.plusYears(amount), seconds);
  }

  public LocalDateTime plusSeconds(long amount) {
    return new LocalDateTime(date.plusDays(Math.floorDiv(seconds + amount, 86400L)),
        Math.floorMod(seconds + amount, 86400));
  }
  public LocalDateTime plusMinutes(long amount) { return plusSeconds(60 * amount); }
  public LocalDateTime plusHours(long amount) { return plusSeconds(3600 * amount); }
  public LocalDateTime minusDays(long amount) { return plusDays(-amount); }
  public LocalDateTime minusWeeks(long amount) { return plusWeeks(-amount); }
  public LocalDateTime minusMonths(long amount) { return plusMonths(-amount); }
  public LocalDateTime minusYears(long amount) { return plusYears(-amount); }
  public LocalDateTime minusHours(long amount) { return plusHours(-amount); }
  public LocalDateTime minusMinutes(long amount) { return plusMinutes(-amount); }
  public LocalDateTime minusSeconds(long amount) { return plusSeconds(-amount); }
  public boolean isBefore(LocalDateTime other) { return compareTo(other) < 0; }
  public boolean isAfter(LocalDateTime other) { return compareTo(other) > 0; }
  public boolean isEqual(LocalDateTime other) { return compareTo(other) == 0; }
  public boolean equals(Object other) {
    return other instanceof LocalDateTime && isEqual((LocalDateTime) other);
  }
  public String format(DateTimeFormatter formatter) { return formatter.format(this); }

  public int compareTo(LocalDateTime other) {
    int sign = date.compareTo(other.date);
    return sign != 0 ? sign : Integer.compare(seconds, other.seconds);
  }
  public int hashCode() { return date.hashCode() ^ Long.hashCode(seconds * 1000000000L); }
  public String toString() {
    return date
        + String.format(getSecond() == 0 ? "T%02d:%02d" : "T%02d:%02d:%02d", getHour(), getMinute(),
            getSecond());
  }
}

public enum Month {
  JANUARY,
  FEBRUARY,
  MARCH,
  APRIL,
  MAY,
  JUNE,
  JULY,
  AUGUST,
  SEPTEMBER,
  OCTOBER,
  NOVEMBER,
  DECEMBER;
  public static Month of(int value) {
    if (value < 1 || value > 12)
      throw new DateTimeException("Invalid value for MonthOfYear: " + value);
    return values()[value - 1];
  }
  public int getValue() { return ordinal() + 1; }
}

package java.time.format;

/** Patterns of years, months, days, hours of the day, minutes and seconds. */
public final class DateTimeFormatter {
  public static final DateTimeFormatter ISO_LOCAL_DATE = new DateTimeFormatter("uuuu-MM-dd", true);
  private static final String LETTERS = "yMdHms";
  private final String pattern;
  private final List<DatePiece> pieces;
  /** A strict formatter rejects February 30. The others take the month's last day. */
  private final boolean strict;
  private DateTimeFormatter(String pattern, boolean strict) {
    this.pattern = pattern;
    this.strict = strict;
    pieces = DatePiece.of(pattern);
    for (DatePiece piece : pieces) {
      int field = field(piece);
      if (piece.count == 0 ? "[]{}#".indexOf(piece.letter) >= 0
                           : field < 0
                  || (field == 0 ? piece.count != 2 && piece.count != 4
                                 : piece.count > (field == 1 ? 4 : 2)))
        throw refusal("");
    }
  }
  private static int field(DatePiece piece) {
    return piece.letter == 'u' ? 0 : LETTERS.indexOf(piece.letter);
  }
  private Error refusal(Object item) {
    throw Vm.refuse("DateTimeFormatter \"" + pattern + "\" " + item);
  }
  public static DateTimeFormatter ofPattern(String pattern) {
    return new DateTimeFormatter(pattern, false);
  }
  public static DateTimeFormatter ofPattern(String pattern, Locale locale) {
    if (pattern.contains("MMM") && !locale.equals(Locale.US) && !locale.equals(Locale.ENGLISH))
      throw Vm.refuse("DateTimeFormatter " + locale);
    return ofPattern(pattern);
  }
  public String format(TemporalAccessor item) {
    LocalDateTime time =
        item instanceof LocalDate ? ((LocalDate) item).atStartOfDay() : (LocalDateTime) item;
    int[] values = {time.getYear(), time.getMonthValue(), time.getDayOfMonth(), time.getHour(),
        time.getMinute(), time.getSecond()};
    StringBuilder text = new StringBuilder();
    for (DatePiece piece : pieces) {
      int field = field(piece);
      if (piece.count == 0)
        text.append(piece.letter);
      else if (field > 2 && item instanceof LocalDate || values[0] < 1 || values[0] > 9999)
        throw refusal(item);
      else if (field == 1 && piece.count > 2)
        text.append(piece.named(Civil.MONTHS[values[1] - 1]));
      else
        text.append(piece.padded(piece.count == 2 ? values[field] % 100 : values[field]));
    }
    return text.toString();
  }
  private static DateTimeParseException failure(
      String text, String how, int index, Throwable cause) {
    return new DateTimeParseException("Text '"
            + (text.length() > 64 ? text.substring(0, 64) + "..." : text) + "' could not be parsed"
            + how,
        text, index, cause);
  }
  LocalDateTime read(String text, boolean needsTime) {
    int[] values = {-1, -1, -1, -1, -1, -1};
    int at = 0;
    for (int i = 0; i < pieces.size(); i++) {
      DatePiece piece = pieces.get(i);
      int field = field(piece), end = at;
      if (piece.count == 0) {
        if (text.startsWith("" + piece.letter, at)) end++;
      } else if (values[field] >= 0 || text.startsWith("+", at)
          || text.startsWith("-", at) && (piece.count == 1 || piece.count == 4))
        throw refusal(text);
      else if (field == 1 && piece.count > 2) {
        for (int month = 0; month < 12; month++) {
          String name = piece.named(Civil.MONTHS[month]);
          if (text.startsWith(name, at)) {
            values[1] = month + 1;
            end += name.length();
          }
        }
      } else {
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
        // A number of open width leaves as many digits as the numbers right after it need.
        int reserved = 0;
        for (int next = i + 1;
            piece.count != 2 && next < pieces.size() && pieces.get(next).count > 0; next++) {
          if (pieces.get(next).count != 2) throw refusal(text);
          reserved += 2;
        }
        int length = piece.count == 2
            ? Math.min(2, end - at)
            : Math.max(Math.min(piece.count, end - at), end - at - reserved);
        if (length > 9) throw refusal(text);
        end = piece.count == 1 || length == piece.count ? at + length : at;
        if (end > at)
          values[field] = Integer.parseInt(text.substring(at, end))
              + (field == 0 && piece.count == 2 ? 2000 : 0);
      }
      if (end == at) throw failure(text, " at index " + at, at, null);
      at = end;
    }
    if (at < text.length()) throw failure(text, ", unparsed text found at index " + at, at, null);
    if (values[0] < 1 || values[1] < 0 || values[2] < 0 || values[3] == 24
        || needsTime && (values[3] < 0 || values[4] < 0 && values[5] >= 0))
      throw refusal(text);
    try {
      LocalDate first = LocalDate.of(values[0], values[1], 1);
      LocalDate date = first.withDayOfMonth(
          strict || values[2] > 31 ? values[2] : Math.min(values[2], first.lengthOfMonth()));
      LocalDate.checked("MinuteOfHour", Math.max(values[4], 0), 0, 59);
      return date.atTime(Math.max(values[3], 0), Math.max(values[4], 0), Math.max(values[5], 0));
    } catch (DateTimeException e) {
      throw failure(text, ": " + e.getMessage(), 0, e);
    }
  }
}

package java.time.temporal;

public enum ChronoUnit {
  SECONDS(1),
  MINUTES(60),
  HOURS(3600),
  DAYS(86400),
  WEEKS(604800),
  MONTHS(1),
  YEARS(12);
  /** In seconds, or in months for the last two. */
  private final int length;
  ChronoUnit(int length) { this.length = length; }
  public long between(Temporal start, Temporal end) {
    if (start instanceof LocalDateTime && end instanceof LocalDateTime && compareTo(WEEKS) <= 0)
      return (((LocalDateTime) end).epochSecond() - ((LocalDateTime) start).epochSecond()) / length;
    if (!(start instanceof LocalDate && end instanceof LocalDate) || compareTo(DAYS) < 0)
      throw Vm.refuse("ChronoUnit." + name() + ".between(" + start + ", " + end + ")");
    LocalDate from = (LocalDate) start, to = (LocalDate) end;
    if (compareTo(WEEKS) <= 0) return between(from.atStartOfDay(), to.atStartOfDay());
    long months = 12L * (to.getYear() - from.getYear()) + to.getMonthValue() - from.getMonthValue();
    return (32 * months + to.getDayOfMonth() - from.getDayOfMonth()) / 32 / length;
  }
  public String toString() { return name().charAt(0) + name().substring(1).toLowerCase(); }
}

public interface Temporal extends TemporalAccessor {}

public interface TemporalAccessor {}
