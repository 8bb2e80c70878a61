// A right answer to the maze's exercise. It is for the tests and the benchmark alone.
import java.util.*;

public class Maze {
    record Square(int x, int y) {
        Square step(String way) {
            return new Square(x + (way.equals("right") ? 1 : way.equals("left") ? -1 : 0),
                              y + (way.equals("down") ? 1 : way.equals("up") ? -1 : 0));
        }

        public String toString() { return x + "," + y; }
    }

    static final Map<String, String> keys = new HashMap<>();
    static final Set<Square> floor = new HashSet<>();
    static Square at, guard, exit;

    static boolean meetsGuard(Square square) {
        int distance = Math.abs(square.x - guard.x) + Math.abs(square.y - guard.y);
        return distance <= Integer.parseInt(keys.get("guard_reach"));
    }

    static void readLevel(Scanner input) {
        for (String line; !(line = input.nextLine()).equals("map:");)
            keys.put(line.split(": ")[0], line.split(": ")[1]);
        int y = 0;
        for (String row; !(row = input.nextLine()).equals("play"); y++) {
            for (int x = 0; x < row.length(); x++) {
                Square square = new Square(x, y);
                if (row.charAt(x) != '#') floor.add(square);
                if (row.charAt(x) == 'S') at = square;
                if (row.charAt(x) == 'G') guard = square;
                if (row.charAt(x) == 'E') exit = square;
            }
        }
        if (exit == null) exit = guard;
    }

    static String place() {
        List<Square> spots = new ArrayList<>(List.of(at));
        for (int i = 0; i < spots.size(); i++) {
            for (String way : List.of("up", "down", "left", "right")) {
                Square next = spots.get(i).step(way);
                if (floor.contains(next) && !meetsGuard(next) && !spots.contains(next)) spots.add(next);
            }
        }
        spots.removeAll(List.of(at, exit));
        Collections.shuffle(spots);
        return "needle=" + spots.get(0) + " tube=" + spots.get(1) + " ether=" + spots.get(2);
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        readLevel(input);
        if (!keys.containsKey("items")) {
            System.out.println("state " + place());
            return;
        }
        Set<String> lying = new HashSet<>(List.of(keys.get("items").split(" ")));
        boolean met = false;
        while (input.hasNextLine()) {
            Square next = at.step(input.nextLine());
            if (floor.contains(next)) at = next;
            lying.remove(at.toString());
            met |= meetsGuard(at);
            boolean asleep = met && lying.isEmpty();
            String result = met && !asleep ? "lost" : asleep && at.equals(exit) ? "won" : "playing";
            System.out.println("state result=" + result + " asleep=" + (asleep ? "yes" : "no")
                               + " items=" + (3 - lying.size()) + " at=" + at);
        }
    }
}
