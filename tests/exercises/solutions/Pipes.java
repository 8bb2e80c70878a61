// A right answer to Pipes' exercise. It is for the tests and the benchmark alone.
import java.util.*;

public class Pipes {
    /** An element or a pipe. `size` is a pump's tank, or a pipe's capacity. */
    static class Part {
        String name, kind;
        int ports, size, water, stock;
        Part in, out;
        Part[] ends = new Part[2];
        boolean damaged;

        boolean is(String what) { return kind.equals(what); }
        boolean joins(Part element) { return ends[0] == element || ends[1] == element; }
        boolean feeds(Part pipe) { return is("spring") || out == pipe; }

        void replace(Part old, Part with) {
            if (in == old) in = with;
            if (out == old) out = with;
        }

        void pourInto(Part other) {
            int amount = Math.min(water, other.size - other.water);
            water -= amount;
            other.water += amount;
        }
    }

    static class Player {
        String name;
        Part on, end;
        boolean pump;
    }

    static final Map<String, String> keys = new HashMap<>();
    static final Map<String, Part> parts = new LinkedHashMap<>();
    static final List<Player> players = new ArrayList<>();
    static int turn, steps, round = 1, delivered, spilled;
    static Part camp;
    static String result = "playing";

    static int number(String key) { return Integer.parseInt(keys.get(key)); }
    static List<Part> all(String kind) { return parts.values().stream().filter(p -> p.is(kind)).toList(); }
    static List<Part> pipesOf(Part element) { return all("pipe").stream().filter(p -> p.joins(element)).toList(); }
    static boolean isDue(String key) { return number(key) > 0 && round % number(key) == 0; }

    static Part add(String kind, String name) {
        Part part = new Part();
        part.kind = kind;
        for (int n = 1; name == null; n++)
            if (!parts.containsKey(kind + n)) name = kind + n;
        part.ports = number("ports");
        part.size = number(part.is("pipe") ? "capacity" : "tank");
        parts.put(part.name = name, part);
        return part;
    }

    static boolean reaches(Part from, Part to, Set<Part> used) {
        for (Part pipe : pipesOf(from))
            if (!pipe.joins(null) && used.add(pipe) && reaches(pipe.ends[pipe.ends[0] == from ? 1 : 0], to, used))
                return true;
        return from == to;
    }

    static void insert(Player me) {
        Part old = me.on, pump = add("pump", null), half = add("pipe", null);
        boolean backwards = old.ends[1].feeds(old) && !old.ends[0].feeds(old);
        half.size = old.size;
        half.ends = new Part[] {pump, old.ends[1]};
        old.ends[1].replace(old, half);
        old.ends[1] = me.on = pump;
        pump.in = backwards ? half : old;
        pump.out = backwards ? old : half;
        me.pump = false;
    }

    static boolean isLegal(Player me, String verb, Part a, Part b) {
        Part here = me.on;
        boolean plumber = me.name.startsWith("p"), isFree = plumber && me.end == null;
        if (here == camp && (steps == 1 || verb.equals("end")) && !verb.matches("move|insert")) return false;
        return switch (verb) {
            case "move" -> here.joins(a)
                || a.joins(here) && a != me.end && a != camp && players.stream().noneMatch(p -> p.on == a);
            case "direct" -> here.is("pump") && a != b && a.joins(here) && b.joins(here);
            case "puncture" -> !plumber && here.is("pipe") && !here.damaged;
            case "repair" -> plumber && here.damaged;
            case "detach" -> isFree && a.joins(here) && !a.joins(null)
                && (keys.get("keep_connected").equals("off") || reaches(a.ends[0], a.ends[1], new HashSet<>(Set.of(a))));
            case "grab" -> isFree && a.joins(here) && a.joins(null) && players.stream().noneMatch(p -> p.end == a);
            case "attach" -> me.end != null && !here.is("pipe") && !me.end.joins(here) && pipesOf(here).size() < here.ports;
            case "drop" -> me.end != null;
            case "take" -> plumber && !me.pump && here.stock > 0;
            case "insert" -> me.pump && here.is("pipe") && !here.joins(null);
            default -> true;
        };
    }

    static void act(Player me, String verb, Part a, Part b) {
        switch (verb) {
            case "move" -> me.on = a;
            case "direct" -> { me.on.in = a; me.on.out = b; }
            case "puncture", "repair" -> me.on.damaged ^= true;
            case "detach" -> { a.ends[a.ends[0] == me.on ? 0 : 1] = null; me.on.replace(me.end = a, null); }
            case "grab" -> me.end = a;
            case "attach" -> { me.end.ends[me.end.ends[0] == null ? 0 : 1] = me.on; me.end = null; }
            case "drop" -> me.end = null;
            case "take" -> { me.on.stock = 0; me.pump = true; }
            case "insert" -> insert(me);
            default -> steps = 1;
        }
        if (--steps == 0) endTurn();
    }

    static void flow() {
        for (Part pipe : all("pipe")) {
            if (pipe.damaged || pipe.joins(null)) spilled += pipe.water;
            else if (pipe.ends[0].is("cistern") || pipe.ends[1].is("cistern")) delivered += pipe.water;
            else continue;
            pipe.water = 0;
        }
        for (Part pump : all("pump"))
            if (!pump.damaged && pump.in != null) pump.in.pourInto(pump);
        for (Part pump : all("pump"))
            if (!pump.damaged && pump.out != null) pump.pourInto(pump.out);
        for (Part spring : all("spring"))
            for (Part pipe : pipesOf(spring)) pipe.water = pipe.size;
    }

    static void endTurn() {
        flow();
        turn = (turn + 1) % players.size();
        if (turn == 0 && round == number("rounds")) {
            result = delivered > spilled ? "plumbers" : delivered < spilled ? "saboteurs" : "draw";
        } else if (turn == 0) {
            for (Part cistern : all("cistern")) {
                List<Part> own = pipesOf(cistern);
                if (isDue("pipe_every") && own.size() < cistern.ports && own.stream().noneMatch(p -> p.joins(null)))
                    add("pipe", null).ends[0] = cistern;
                if (isDue("pump_every")) cistern.stock = 1;
            }
            round++;
        }
        steps = number("actions");
        Part on = players.get(turn).on;
        camp = on.is("pipe") && keys.get("no_camping").equals("on") ? on : null;
    }

    static void readLevel(Scanner input) {
        List<String[]> network = new ArrayList<>();
        for (String line; !(line = input.nextLine()).equals("play");) {
            keys.put(line.split(": ")[0], line.split(": ")[1]);
            if (line.matches("(spring|pump|cistern|pipe):.*")) network.add(line.split(":? "));
        }
        for (String[] words : network) add(words[0], words[1]);
        for (String[] words : network) {
            Part part = parts.get(words[1]);
            if (part.is("pipe")) part.ends = new Part[] {parts.get(words[2]), parts.get(words[3])};
            for (int i = 4; i < words.length; i += 2) {
                if (words[i].equals("in")) part.in = parts.get(words[i + 1]);
                else if (words[i].equals("out")) part.out = parts.get(words[i + 1]);
                else if (words[i].equals("ports")) part.ports = Integer.parseInt(words[i + 1]);
                else part.size = Integer.parseInt(words[i + 1]);
            }
        }
        for (int seat = 0; seat < 8; seat++) {
            String team = seat % 2 == 0 ? "plumber" : "saboteur";
            String[] starts = keys.get(team + "s").split(" ");
            if (seat / 2 >= starts.length) continue;
            Player player = new Player();
            player.name = team + (seat / 2 + 1);
            player.on = parts.get(starts[seat / 2]);
            players.add(player);
        }
        steps = number("actions");
    }

    static String name(Part part) { return part == null ? "-" : part.name; }
    static String yes(boolean value) { return value ? "yes" : "no"; }

    /** Every part gets every field, since those that mean nothing for it are ignored. */
    static void printState() {
        StringBuilder out = new StringBuilder("state turn=" + (result.equals("playing") ? players.get(turn).name : "-"));
        out.append(" round=" + round + " delivered=" + delivered + " spilled=" + spilled + " result=" + result);
        for (Player p : players)
            out.append((" @on=" + p.on.name + " @end=" + name(p.end) + " @pump=" + yes(p.pump)).replace("@", p.name + "."));
        for (Part p : parts.values())
            out.append((" @ends=" + name(p.ends[0]) + "," + name(p.ends[1]) + " @water=" + p.water + " @in=" + name(p.in)
                        + " @out=" + name(p.out) + " @leaking=" + yes(p.damaged) + " @broken=" + yes(p.damaged)
                        + " @pumps=" + p.stock).replace("@", p.name + "."));
        System.out.println(out);
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        readLevel(input);
        while (input.hasNextLine()) {
            String[] words = Arrays.copyOf(input.nextLine().split(" "), 3);
            Part a = parts.get(words[1]), b = parts.get(words[2]);
            if (words[0].equals("break")) a.damaged = true;
            else if (isLegal(players.get(turn), words[0], a, b)) act(players.get(turn), words[0], a, b);
            printState();
        }
    }
}
