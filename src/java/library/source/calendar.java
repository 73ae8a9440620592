package java.util;

public abstract class Calendar implements Serializable, Cloneable, Comparable<Calendar> {
  public static final int ERA = 0, YEAR = 1, MONTH = 2, WEEK_OF_YEAR = 3, WEEK_OF_MONTH = 4,
                          DATE = 5, DAY_OF_MONTH = 5, DAY_OF_YEAR = 6, DAY_OF_WEEK = 7,
                          DAY_OF_WEEK_IN_MONTH = 8, AM_PM = 9, HOUR = 10, HOUR_OF_DAY = 11,
                          MINUTE = 12, SECOND = 13, MILLISECOND = 14, ZONE_OFFSET = 15,
                          DST_OFFSET = 16;
  public static final int SUNDAY = 1, MONDAY = 2, TUESDAY = 3, WEDNESDAY = 4, THURSDAY = 5,
                          FRIDAY = 6, SATURDAY = 7, AM = 0, PM = 1;
  public static final int JANUARY = 0, FEBRUARY = 1, MARCH = 2, APRIL = 3, MAY = 4, JUNE = 5,
                          JULY = 6, AUGUST = 7, SEPTEMBER = 8, OCTOBER = 9, NOVEMBER = 10,
                          DECEMBER = 11;
  /** The fields of the last known time, with what has been set since. */
  private int[] fields = new int[17];
  private long time;
  private TimeZone zone;
  private boolean lenient = true;
  private int firstWeekday = SUNDAY, daysInFirstWeek = 1;
  /** One bit for each field that was set since the time was last worked out. */
  private int pending;
  private boolean cleared;
  Calendar(TimeZone zone, long time) {
    this.zone = zone;
    setTimeInMillis(time);
  }
  public static Calendar getInstance() { return new GregorianCalendar(); }
  public static Calendar getInstance(TimeZone zone) { return new GregorianCalendar(zone); }
  public static Calendar getInstance(Locale locale) {
    if (locale.equals(Locale.UK)) throw Vm.refuse("Calendar.getInstance(" + locale + ")");
    return getInstance();
  }
  private static int weekday(long day) { return Math.floorMod(day + 4, 7) + 1; }
  /** The day on which week 1 of a month or a year begins. */
  private long firstWeek(long firstDay) {
    int before = Math.floorMod(weekday(firstDay) - firstWeekday, 7);
    return firstDay - before + (7 - before < daysInFirstWeek ? 7 : 0);
  }
  private long day() { return Math.floorDiv(time + zone.getOffset(time), Civil.DAY); }
  private int year() { return fields[ERA] == 0 ? 1 - fields[YEAR] : fields[YEAR]; }
  public void setTimeInMillis(long time) {
    this.time = time;
    pending = 0;
    cleared = false;
    long day = day();
    int[] date = Civil.partsOf(day);
    int clock = (int) (time + zone.getOffset(time) - day * Civil.DAY), hour = clock / 3600000;
    fields = new int[] {date[0] > 0 ? 1 : 0, date[0] > 0 ? date[0] : 1 - date[0], date[1] - 1, 0, 0,
        date[2], (int) (day - Civil.dayOf(date[0], 0, 1)) + 1, weekday(day), (date[2] + 6) / 7,
        hour / 12, hour % 12, hour, clock / 60000 % 60, clock / 1000 % 60, clock % 1000,
        zone.getOffset(time), 0};
  }
  private boolean isPending(int field) { return (pending >> field & 1) != 0; }
  public long getTimeInMillis() {
    if (pending == 0) return time;
    int[] given = fields;
    int set = pending,
        ways = (isPending(DATE) ? 1 : 0) + (isPending(DAY_OF_YEAR) ? 1 : 0)
        + (isPending(WEEK_OF_YEAR) ? 1 : 0) + (isPending(WEEK_OF_MONTH) ? 1 : 0);
    boolean byWeekday = isPending(DAY_OF_WEEK), twelveHours = isPending(HOUR) || isPending(AM_PM);
    // Which of two conflicting fields wins is not modelled.
    if (ways > 1
        || byWeekday
            && (isPending(DAY_OF_YEAR)
                || ways == 0 && (isPending(MONTH) || isPending(YEAR) || cleared) || isPending(DATE))
        || isPending(MONTH) && isPending(WEEK_OF_YEAR)
        || twelveHours && isPending(HOUR_OF_DAY) || isPending(DAY_OF_WEEK_IN_MONTH)
        || set >> ZONE_OFFSET != 0)
      throw Vm.refuse("Calendar.set with these fields together");
    long month = Civil.dayOf(year(), given[MONTH], 1), newYear = Civil.dayOf(year(), 0, 1), day;
    int inWeek = Math.floorMod(
        (cleared && !byWeekday ? firstWeekday : given[DAY_OF_WEEK]) - firstWeekday, 7);
    if (isPending(DAY_OF_YEAR))
      day = newYear + given[DAY_OF_YEAR] - 1;
    else if (isPending(WEEK_OF_YEAR))
      day = firstWeek(newYear) + 7L * (given[WEEK_OF_YEAR] - 1) + inWeek;
    else if (isPending(WEEK_OF_MONTH))
      day = firstWeek(month) + 7L * (given[WEEK_OF_MONTH] - 1) + inWeek;
    else if (byWeekday)
      day = day() - Math.floorMod(weekday(day()) - firstWeekday, 7) + inWeek;
    else
      day = Civil.dayOf(year(), given[MONTH], given[DATE]);
    long hours = twelveHours ? 12L * given[AM_PM] + given[HOUR] : given[HOUR_OF_DAY];
    setTimeInMillis(day * Civil.DAY + ((hours * 60 + given[MINUTE]) * 60 + given[SECOND]) * 1000
        + given[MILLISECOND] - zone.getRawOffset());
    for (int field = 0; !lenient && field < given.length; field++) {
      if ((set >> field & 1) == 0 || given[field] == get(field)) continue;
      fields = given;
      pending = set;
      throw new IllegalArgumentException(complaint(given, set, field));
    }
    return time;
  }
  /** A field that is outside its widest range is named before one that only misfits the others. */
  private static String complaint(int[] given, int set, int misfit) {
    String[] names =
        "ERA YEAR MONTH WEEK_OF_YEAR WEEK_OF_MONTH DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK DAY_OF_WEEK_IN_MONTH AM_PM HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND"
            .split(" ");
    int[] most = {1, 292278994, 11, 53, 6, 31, 366, 7, 6, 1, 11, 23, 59, 59, 999};
    for (int field = 0; field < most.length; field++) {
      if ((set >> field & 1) != 0 && (given[field] > most[field] || given[field] < least(field)))
        return names[field];
    }
    return names[misfit];
  }
  private static int least(int field) {
    return field == YEAR || field >= WEEK_OF_YEAR && field <= DAY_OF_WEEK_IN_MONTH ? 1 : 0;
  }
  public final Date getTime() { return new Date(getTimeInMillis()); }
  public final void setTime(Date date) { setTimeInMillis(date.getTime()); }
  public int getWeekYear() {
    int year = get(ERA) == 0 ? 1 - get(YEAR) : get(YEAR);
    return day() >= firstWeek(Civil.dayOf(year + 1, 0, 1)) ? year + 1
        : day() < firstWeek(Civil.dayOf(year, 0, 1))       ? year - 1
                                                           : year;
  }
  public int get(int field) {
    getTimeInMillis();
    if (field != WEEK_OF_YEAR && field != WEEK_OF_MONTH) return fields[field];
    return (int) Math.floorDiv(day()
                   - firstWeek(field == WEEK_OF_YEAR ? Civil.dayOf(getWeekYear(), 0, 1)
                                                     : Civil.dayOf(year(), fields[MONTH], 1)),
               7L)
        + 1;
  }
  public void set(int field, int value) {
    fields[field] = value;
    pending |= 1 << field;
  }
  public final void set(int year, int month, int date) {
    set(YEAR, year);
    set(MONTH, month);
    set(DATE, date);
  }
  public final void set(int year, int month, int date, int hour, int minute) {
    set(year, month, date);
    set(HOUR_OF_DAY, hour);
    set(MINUTE, minute);
  }
  public final void set(int year, int month, int date, int hour, int minute, int second) {
    set(year, month, date, hour, minute);
    set(SECOND, second);
  }
  public final void clear() {
    setTimeInMillis(-zone.getRawOffset());
    cleared = true;
  }
  public void add(int field, int amount) {
    if (field < 0 || field >= ZONE_OFFSET) throw new IllegalArgumentException();
    if (amount == 0) return;
    if (field == ERA || get(ERA) == 0) throw Vm.refuse("Calendar.add across eras");
    long[] units = {0, 0, 0, 7 * Civil.DAY, 7 * Civil.DAY, Civil.DAY, Civil.DAY, Civil.DAY,
        7 * Civil.DAY, Civil.DAY / 2, 3600000, 3600000, 60000, 1000, 1};
    long step = amount * units[field];
    if (field <= MONTH) {
      int month = fields[MONTH] + (field == YEAR ? 12 * amount : amount);
      step = Civil.DAY
          * (Math.min(Civil.dayOf(year(), month, fields[DATE]), Civil.dayOf(year(), month + 1, 0))
              - day());
    }
    setTimeInMillis(time + step);
  }
  public int getActualMinimum(int field) {
    if (field == WEEK_OF_MONTH || field >= ZONE_OFFSET)
      throw Vm.refuse("Calendar.getActualMinimum(" + field + ")");
    return least(field);
  }
  public int getActualMaximum(int field) {
    Calendar now = (Calendar) clone();
    now.lenient = true;
    now.getTimeInMillis();
    int year = now.year(), month = now.fields[MONTH];
    switch (field) {
      case DATE: return (int) (Civil.dayOf(year, month + 1, 1) - Civil.dayOf(year, month, 1));
      case DAY_OF_YEAR: return (int) (Civil.dayOf(year + 1, 0, 1) - Civil.dayOf(year, 0, 1));
      case WEEK_OF_YEAR:
        return (int) (firstWeek(Civil.dayOf(year + 1, 0, 1)) - firstWeek(Civil.dayOf(year, 0, 1)))
            / 7;
      case WEEK_OF_MONTH:
        return (int) (Civil.dayOf(year, month + 1, 0) - firstWeek(Civil.dayOf(year, month, 1))) / 7
            + 1;
      case MONTH:
      case HOUR: return 11;
      case DAY_OF_WEEK: return 7;
      case HOUR_OF_DAY: return 23;
      case MINUTE:
      case SECOND: return 59;
      case MILLISECOND: return 999;
      default: throw Vm.refuse("Calendar.getActualMaximum(" + field + ")");
    }
  }
  public int getFirstDayOfWeek() { return firstWeekday; }
  public void setFirstDayOfWeek(int weekday) { firstWeekday = weekday; }
  public int getMinimalDaysInFirstWeek() { return daysInFirstWeek; }
  public void setMinimalDaysInFirstWeek(int days) { daysInFirstWeek = days; }
  public boolean isLenient() { return lenient; }
  public void setLenient(boolean lenient) { this.lenient = lenient; }
  public TimeZone getTimeZone() { return zone; }
  public void setTimeZone(TimeZone zone) {
    this.zone = zone;
    if (pending == 0) setTimeInMillis(time);
  }
  private long peek() {
    Calendar copy = (Calendar) clone();
    copy.lenient = true;
    return copy.getTimeInMillis();
  }
  public int compareTo(Calendar other) { return Long.compare(peek(), other.peek()); }
  public boolean before(Object other) {
    return other instanceof Calendar && compareTo((Calendar) other) < 0;
  }
  public boolean after(Object other) {
    return other instanceof Calendar && compareTo((Calendar) other) > 0;
  }
  public boolean equals(Object item) {
    if (!(item instanceof Calendar)) return false;
    Calendar other = (Calendar) item;
    return compareTo(other) == 0 && zone.equals(other.zone) && lenient == other.lenient
        && firstWeekday == other.firstWeekday && daysInFirstWeek == other.daysInFirstWeek;
  }
  public int hashCode() { throw Vm.refuse("Calendar.hashCode"); }
  public String toString() { throw Vm.refuse("Calendar.toString"); }
  public Object clone() {
    try {
      Calendar copy = (Calendar) super.clone();
      copy.fields = fields.clone();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new InternalError(e);
    }
  }
}

/**
 * Days since 1970-01-01, in the Julian calendar before 1582-10-15 and the Gregorian from then on.
 */
final class Civil {
  public static final long DAY = 86400000;
  private static final long FIRST_GREGORIAN = -141427, JULIAN_YEAR_ZERO = -719470;
  public static final String[] MONTHS =
      "January February March April May June July August September October November December".split(
          " ");
  public static final String[] WEEKDAYS =
      "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
  /** Gregorian, with months from 1. */
  public static native long firstOfMonth(int year, int month);
  public static native int[] dateOf(long day);
  /** Months count from 0, and may overflow, as may the date. */
  static long dayOf(int year, int month, int date) {
    year += Math.floorDiv(month, 12);
    month = Math.floorMod(month, 12);
    long day = firstOfMonth(year, month + 1) + date - 1;
    if (day >= FIRST_GREGORIAN) return day;
    long fromMarch = month < 2 ? year - 1 : year;
    return JULIAN_YEAR_ZERO + Math.floorDiv(1461 * fromMarch, 4L)
        + (153 * ((month + 10) % 12) + 2) / 5 + date - 1;
  }
  static int[] partsOf(long day) {
    if (day >= FIRST_GREGORIAN) return dateOf(day);
    long year = Math.floorDiv(4 * (day - JULIAN_YEAR_ZERO) + 3, 1461L);
    int inYear = (int) (day - JULIAN_YEAR_ZERO - Math.floorDiv(1461 * year, 4L)),
        month = (5 * inYear + 2) / 153;
    return new int[] {
        (int) year + month / 10, (month + 2) % 12 + 1, inYear - (153 * month + 2) / 5 + 1};
  }
}

public class Date implements Serializable, Cloneable, Comparable<Date> {
  private long time;
  public Date() { time = System.currentTimeMillis(); }
  public Date(long time) { this.time = time; }
  public Date(int year, int month, int date) { this(year, month, date, 0, 0, 0); }
  public Date(int year, int month, int date, int hours, int minutes) {
    this(year, month, date, hours, minutes, 0);
  }
  public Date(int year, int month, int date, int hours, int minutes, int seconds) {
    time =
        new GregorianCalendar(year + 1900, month, date, hours, minutes, seconds).getTimeInMillis();
  }
  private Calendar calendar() { return new GregorianCalendar(TimeZone.getDefault(), time); }
  private void set(int field, int value) {
    Calendar calendar = calendar();
    calendar.set(field, value);
    time = calendar.getTimeInMillis();
  }
  public long getTime() { return time; }
  public void setTime(long time) { this.time = time; }
  public int getYear() { return calendar().get(Calendar.YEAR) - 1900; }
  public int getMonth() { return calendar().get(Calendar.MONTH); }
  public int getDate() { return calendar().get(Calendar.DATE); }
  public int getDay() { return calendar().get(Calendar.DAY_OF_WEEK) - 1; }
  public int getHours() { return calendar().get(Calendar.HOUR_OF_DAY); }
  public int getMinutes() { return calendar().get(Calendar.MINUTE); }
  public int getSeconds() { return calendar().get(Calendar.SECOND); }
  public void setYear(int year) { set(Calendar.YEAR, year + 1900); }
  public void setMonth(int month) { set(Calendar.MONTH, month); }
  public void setDate(int date) { set(Calendar.DATE, date); }
  public void setHours(int hours) { set(Calendar.HOUR_OF_DAY, hours); }
  public void setMinutes(int minutes) { set(Calendar.MINUTE, minutes); }
  public void setSeconds(int seconds) { set(Calendar.SECOND, seconds); }
  public boolean before(Date other) { return time < other.time; }
  public boolean after(Date other) { return time > other.time; }
  public int compareTo(Date other) { return Long.compare(time, other.time); }
  public boolean equals(Object other) {
    return other instanceof Date && time == ((Date) other).time;
  }
  public int hashCode() { return Long.hashCode(time); }
  public Object clone() { return new Date(time); }
  public String toString() {
    return new SimpleDateFormat("EEE MMM dd HH:mm:ss z ").format(this)
        + calendar().get(Calendar.YEAR);
  }
}

public class GregorianCalendar extends Calendar {
  public static final int BC = 0, AD = 1;
  GregorianCalendar(TimeZone zone, long time) { super(zone, time); }
  public GregorianCalendar() { this(TimeZone.getDefault()); }
  public GregorianCalendar(TimeZone zone) { this(zone, System.currentTimeMillis()); }
  public GregorianCalendar(int year, int month, int date) { this(year, month, date, 0, 0, 0); }
  public GregorianCalendar(int year, int month, int date, int hour, int minute) {
    this(year, month, date, hour, minute, 0);
  }
  public GregorianCalendar(int year, int month, int date, int hour, int minute, int second) {
    this(TimeZone.getDefault(), 0);
    set(year, month, date, hour, minute, second);
  }
  public boolean isLeapYear(int year) {
    return year % 4 == 0 && (year < 1582 || year % 100 != 0 || year % 400 == 0);
  }
}

/** Fixed offsets, and China since it last had summer time. The default is UTC. */
public final class TimeZone implements Serializable {
  private final String id;
  final String abbreviation;
  private final int offset;
  private TimeZone(String id, String abbreviation, int offset) {
    this.id = id;
    this.abbreviation = abbreviation;
    this.offset = offset;
  }
  public static TimeZone getDefault() { return getTimeZone("UTC"); }
  public static TimeZone getTimeZone(String id) {
    if (id.equals("UTC") || id.equals("GMT")) return new TimeZone(id, id, 0);
    if (id.equals("Asia/Shanghai") || id.equals("PRC") || id.equals("CTT"))
      return new TimeZone(id, "CST", 8 * 3600000);
    Matcher custom = Pattern.compile("GMT([-+])([01]?\\d|2[0-3])(?::?([0-5]\\d))?").matcher(id);
    if (!custom.matches()) throw Vm.refuse("TimeZone " + id);
    int hours = Integer.parseInt(custom.group(2)),
        minutes = custom.group(3) == null ? 0 : Integer.parseInt(custom.group(3));
    String name = String.format("GMT%s%02d:%02d", custom.group(1), hours, minutes);
    return new TimeZone(
        name, name, (id.charAt(3) == '-' ? -60000 : 60000) * (60 * hours + minutes));
  }
  public String getID() { return id; }
  public int getRawOffset() { return offset; }
  public int getOffset(long time) {
    // China's summer time ran from May 1986 to September 1991, and before June 1949.
    if (abbreviation.equals("CST")
        && (time < -649000000000L || time > 515000000000L && time < 685000000000L))
      throw Vm.refuse("TimeZone " + id + " before 1992");
    return offset;
  }
  public boolean equals(Object other) {
    return other instanceof TimeZone && id.equals(((TimeZone) other).id);
  }
  public int hashCode() { return id.hashCode(); }
}
