// A right answer to BotMod's exercise. It is for the tests and the benchmark alone.
import java.util.*;

public class Botmod {
    static final Map<String, String> keys = new HashMap<>();
    static final List<String> rows = new ArrayList<>();
    static Set<String> waiting;
    static String[] build;
    static int x, y, power, passengers, rescued;

    static int number(String key) { return Integer.parseInt(keys.get(key)); }

    static void move(String way) {
        int toX = x + (way.equals("right") ? 1 : way.equals("left") ? -1 : 0);
        int toY = y + (way.equals("down") ? 1 : way.equals("up") ? -1 : 0);
        if (toX < 0 || toY < 0 || toY >= rows.size() || toX >= rows.get(0).length()) return;
        x = toX;
        y = toY;
        String terrain = List.of("grass", "rocks", "ice").get("GRI".indexOf(rows.get(y).charAt(x)));
        power = Math.max(0, power - number(build[1] + "_" + terrain) - number(build[2] + "_bay"));
        int seats = 1 + List.of("small", "medium", "large").indexOf(build[2]);
        if (passengers < seats && waiting.remove(x + "," + y)) passengers++;
        if (keys.get("base").equals(x + "," + y)) {
            rescued += passengers;
            passengers = 0;
        }
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        for (String line; !(line = input.nextLine()).equals("map:");)
            keys.put(line.split(": ")[0], line.split(": ")[1]);
        for (String row; !(row = input.nextLine()).equals("play");) rows.add(row);
        x = Integer.parseInt(keys.get("robot").split(",")[0]);
        y = Integer.parseInt(keys.get("robot").split(",")[1]);
        power = number("power");
        waiting = new HashSet<>(List.of(keys.get("people").split(" ")));
        int everyone = waiting.size();
        while (input.hasNextLine()) {
            String[] words = input.nextLine().split(" ");
            if (words.length == 1 && build != null) move(words[0]);
            if (words.length == 3 && build == null) build = words;
            String result = rescued == everyone ? "won" : power == 0 ? "lost" : "playing";
            System.out.println("state at=" + x + "," + y + " power=" + power + " passengers="
                               + passengers + " rescued=" + rescued + " result=" + result);
        }
    }
}
